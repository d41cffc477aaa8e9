"""One whole game in Chromium. It is the only browser test that is not marked slow."""

from playwright.sync_api import expect

RESCUE_LENGTH = 5


def test_a_deal_is_won_by_hints_and_rescues_and_then_reviewed(visitor):
    visitor.open(deal=1).play(("6S", "cell-0"))
    moves_left = visitor.play_hint()["moves_left"]
    made = 2

    assert moves_left > RESCUE_LENGTH
    while moves_left > RESCUE_LENGTH:
        rescue = visitor.play_rescue()
        moves_left, made = rescue["moves_left"], made + len(rescue["moves"])
    while moves_left > 0:
        moves_left, made = visitor.play_hint()["moves_left"], made + 1

    visitor.sees_message("won", f"{made} moves")
    visitor.press("Review")
    expect(visitor.dialog.get_by_role("listitem")).to_have_count(made)
    expect(visitor.dialog).to_contain_text("No losing move")
