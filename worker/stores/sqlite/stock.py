"""`StockStore` in SQLite."""

from freecell.coach.daily import RatedDeal
from worker.shelves import Shelf
from worker.stores.format import decode_deal, encode_deal
from worker.stores.sqlite.database import Database


class SqliteStock:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, shelf: Shelf, deal: RatedDeal | None) -> None:
        name = shelf.encode()
        self._database.run("INSERT OR IGNORE INTO shelves VALUES (?)", [name])
        if deal:
            self._database.run(
                "INSERT OR IGNORE INTO stock VALUES (?, ?)", [name, encode_deal(deal)]
            )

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
