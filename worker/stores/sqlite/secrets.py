"""`SecretStore` in SQLite."""

from worker.stores.sqlite.database import Database


class SqliteSecrets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, name: str, value: str) -> str:
        if stored := self.all().get(name):
            return stored
        with self._database.transaction(durable=True) as connection:
            connection.execute("INSERT OR IGNORE INTO secrets VALUES (?, ?)", [name, value])
        return self.all()[name]

    def replace(self, name: str, value: str) -> None:
        with self._database.transaction(durable=True) as connection:
            connection.execute("INSERT OR REPLACE INTO secrets VALUES (?, ?)", [name, value])

    def all(self) -> dict[str, str]:
        return dict(self._database.run("SELECT name, value FROM secrets"))
