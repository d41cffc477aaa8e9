"""The JSON of the answers to solve, hint, rescue, analyze, review and rate."""

from typing import Annotated, TypeAlias, TypedDict

from freecell import coach
from freecell.coach import Difficulty, Mark, Work
from freecell.coach.phrases import undo_message
from freecell.coach.suggestions import summarize
from freecell.game.cards import Card
from freecell.game.position import Position
from freecell.search.limits import Trapped, Verdict, trapped_message
from freecell.wire.games import AboutGameJson, GameState, about_game_json
from freecell.wire.moves import MoveJson, autoplay_json, move_json, suggestion_json
from freecell.wire.parts import MoveToPlayJson
from freecell.words.messages import Message

WinLength: TypeAlias = Annotated[int | None, "The length of the shortest win found, if any"]
MovesLeft: TypeAlias = Annotated[int | None, "The moves still needed; null without a win"]
Summary: TypeAlias = Annotated[Message | None, "What the moves gain, or are about to"]
Score: TypeAlias = Annotated[
    int | None, "The percentage of this game's deals that are easier", range(101)
]


class SearchJson(TypedDict):
    positions: int
    milliseconds: float
    cached: Annotated[bool, "The answer needed no search, as it was already known"]


class SearchAnswerJson(AboutGameJson):
    verdict: Annotated[Verdict, "`unsolvable` is proved; `unknown` means that the budget ran out"]
    search: SearchJson


def _search_answer(game: GameState, verdict: Verdict, work: Work) -> SearchAnswerJson:
    milliseconds = round(work.seconds * 1000, 2)
    return {
        "verdict": verdict,
        "search": {
            "positions": work.positions,
            "milliseconds": milliseconds,
            "cached": work.cached,
        },
        **about_game_json(game),
    }


class TrappedJson(TypedDict):
    card: Card
    text: Message


WhyLost: TypeAlias = Annotated[
    TrappedJson | None, "For `unsolvable`: a card that is proved never to go home, if there is one"
]


def _trapped(trapped: Trapped | None) -> TrappedJson | None:
    return {"card": trapped.card, "text": trapped_message(trapped)} if trapped else None


class SolutionJson(SearchAnswerJson):
    length: WinLength
    shortest: Annotated[bool, "It is proved that no shorter win exists under these rules"]
    notation: Annotated[str, "The moves in standard notation, without the automatic ones"]
    moves: list[MoveJson]
    trapped: WhyLost


def solution_json(game: GameState, plan: coach.Plan, *, single_cards: bool) -> SolutionJson:
    moves = list(map(suggestion_json, plan.moves(single_cards=single_cards)))
    return {
        **_search_answer(game, plan.verdict, plan.work),
        "length": None if plan.length is None else len(moves),
        "shortest": plan.shortest and len(moves) == plan.length,
        "notation": " ".join(move["notation"] for move in moves),
        "moves": moves,
        "trapped": _trapped(plan.trapped),
    }


class ComebackJson(TypedDict):
    moves: Annotated[list[MoveJson], "The first is `better_move`"]
    moves_left: Annotated[int, "How many moves the win takes after `moves`"]
    position_after: Position
    summary: Summary


def _comeback(comeback: coach.Comeback) -> ComebackJson:
    return {
        "moves": list(map(suggestion_json, comeback.moves)),
        "moves_left": comeback.moves_left,
        "position_after": comeback.position_after,
        "summary": summarize(comeback.moves),
    }


class UndoJson(TypedDict):
    count: Annotated[int, "How many entries of `history` or `earlier` to take back"]
    proved: Annotated[bool, "False if a search ran out of budget, so that fewer may be enough"]
    text: Message
    position: Annotated[Position, "The position after taking them back"]
    auto_before: list[MoveToPlayJson]
    better_move: MoveJson | None
    moves_left: Annotated[int, "How many moves the win takes after `better_move`"]
    position_after: Position
    rescue: Annotated[ComebackJson | None, "The moves to play from `position`; null in a hint"]


def _undo(undo: coach.Undo) -> UndoJson:
    better = undo.better_move
    return {
        "count": undo.count,
        "proved": undo.proved,
        "text": undo_message(undo.count, proved=undo.proved),
        "position": undo.position,
        "auto_before": autoplay_json(undo.position),
        "better_move": suggestion_json(better) if better else None,
        "moves_left": undo.moves_left,
        "position_after": better.turn.after if better else undo.position.autoplay()[1],
        "rescue": _comeback(undo.rescue) if undo.rescue else None,
    }


class AdviceJson(SearchAnswerJson):
    moves_left: MovesLeft
    position_after: Position
    reverses_last_move: Annotated[
        bool, "The first move returns to the position before the player's last move"
    ]
    trapped: WhyLost
    undo: Annotated[UndoJson | None, "The way back, for a lost game with `history` or `earlier`"]


def _advice(game: GameState, advice: coach.Hint | coach.Rescue) -> AdviceJson:
    return {
        **_search_answer(game, advice.verdict, advice.work),
        "moves_left": advice.moves_left,
        "position_after": advice.position_after,
        "reverses_last_move": advice.reverses_last_move,
        "trapped": _trapped(advice.trapped),
        "undo": _undo(advice.undo) if advice.undo else None,
    }


class HintJson(AdviceJson):
    move: Annotated[MoveJson | None, "Null unless the position is solvable and not yet won"]


def hint_json(game: GameState, hint: coach.Hint) -> HintJson:
    return {"move": suggestion_json(hint.move) if hint.move else None, **_advice(game, hint)}


class RescueJson(AdviceJson):
    available: Annotated[
        bool, "A win was found, and takes more than sending the cards home in order"
    ]
    moves: list[MoveJson]
    summary: Summary


def rescue_json(game: GameState, rescue: coach.Rescue) -> RescueJson:
    return {
        "available": rescue.available,
        "moves": list(map(suggestion_json, rescue.moves)),
        "summary": summarize(rescue.moves),
        **_advice(game, rescue),
    }


class JudgedMoveJson(MoveJson):
    verdict: Annotated[Verdict, "The verdict for the position after the move"]
    moves_left: MovesLeft


class AnalysisJson(SearchAnswerJson):
    length: WinLength
    moves: Annotated[list[JudgedMoveJson], "Every legal move, best first"]


def analysis_json(game: GameState, analysis: coach.Analysis) -> AnalysisJson:
    return {
        **_search_answer(game, analysis.verdict, analysis.work),
        "length": analysis.length,
        "moves": [
            {
                **move_json(judged.turn, judged.reason, judged.goal),
                "verdict": judged.verdict,
                "moves_left": judged.moves_left,
            }
            for judged in analysis.moves
        ],
    }


class ReviewedMoveJson(JudgedMoveJson):
    index: Annotated[int, "The move's index in `history` as it was sent"]
    mark: Annotated[Mark | None, "Null while the game is lost, or if the budget ran out"]
    auto_before: Annotated[list[MoveToPlayJson], "Automatic moves due before `better_move`"]
    better_move: MoveJson | None


def _reviewed_move(move: coach.ReviewedMove) -> ReviewedMoveJson:
    return {
        "index": move.index,
        **move_json(move.turn),
        "verdict": move.verdict,
        "moves_left": move.moves_left,
        "mark": move.mark,
        "auto_before": autoplay_json(move.turn.before) if move.better_move else [],
        "better_move": suggestion_json(move.better_move) if move.better_move else None,
    }


class ReviewJson(SearchAnswerJson):
    lost_at: Annotated[int | None, "The index of the losing move"]
    moves: list[ReviewedMoveJson]


def review_json(game: GameState, review: coach.Review) -> ReviewJson:
    return {
        **_search_answer(game, review.verdict, review.work),
        "lost_at": review.lost_at,
        "moves": list(map(_reviewed_move, review.moves)),
    }


class RatingJson(SearchAnswerJson):
    length: WinLength
    cells_needed: Annotated[int | None, "The fewest cells with which a win was found"]
    difficulty: Difficulty | None
    score: Score


def rating_json(game: GameState, rating: coach.Rating) -> RatingJson:
    return {
        **_search_answer(game, rating.verdict, rating.work),
        "length": rating.length,
        "cells_needed": rating.cells_needed,
        "difficulty": rating.difficulty,
        "score": rating.score,
    }
