"""`StockStore` in SQLite."""

import time

from freecell.coach.daily import RatedDeal
from worker.shelves import Shelf
from worker.stores.format import decode_deal, encode_deal
from worker.stores.sqlite.database import Database


class SqliteStock:
    def __init__(self, database: Database) -> None:
        self._database = database

    def order(self, shelf: Shelf, draws: int, max_draws: int, max_shelves: int) -> None:
        with self._database.transaction() as db:
            db.execute(
                "INSERT INTO shelves VALUES (:shelf, :now, min(:draws, :most)) ON CONFLICT"
                " DO UPDATE SET used_at = :now, ordered = min(ordered + :draws, :most)",
                {"shelf": shelf.encode(), "now": time.time(), "draws": draws, "most": max_draws},
            )
            unused = db.execute(
                "DELETE FROM shelves WHERE shelf IN"
                " (SELECT shelf FROM shelves ORDER BY used_at DESC LIMIT -1 OFFSET ?)"
                " RETURNING shelf",
                [max_shelves],
            )
            db.executemany("DELETE FROM stock WHERE shelf = ?", unused.fetchall())

    def add(self, shelf: Shelf, deal: RatedDeal | None) -> None:
        name = shelf.encode()
        with self._database.transaction() as db:
            found = db.execute(
                "UPDATE shelves SET ordered = iif(?, max(ordered - 1, 0), 0) WHERE shelf = ?",
                [deal is not None, name],
            )
            if deal and found.rowcount:
                db.execute("INSERT OR IGNORE INTO stock VALUES (?, ?)", [name, encode_deal(deal)])

    def take(self, shelf: Shelf, reserve: int) -> RatedDeal | None:
        name = shelf.encode()
        with self._database.transaction() as connection:
            row = connection.execute(
                "SELECT deal, count(*) OVER () FROM stock WHERE shelf = ?"
                " ORDER BY random() LIMIT 1",
                [name],
            ).fetchone()
            if row is None:
                return None
            deal, size = row
            if size != reserve:
                connection.execute("DELETE FROM stock WHERE shelf = ? AND deal = ?", [name, deal])
        return decode_deal(deal)

    def sizes(self) -> dict[Shelf, int]:
        rows = self._database.run(
            "SELECT shelf, count(deal) FROM shelves LEFT JOIN stock USING (shelf) GROUP BY shelf"
        )
        return {Shelf.decode(shelf): size for shelf, size in rows}

    def orders(self) -> dict[Shelf, int]:
        rows = self._database.run("SELECT shelf, ordered FROM shelves WHERE ordered > 0")
        return {Shelf.decode(shelf): draws for shelf, draws in rows}
