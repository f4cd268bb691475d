from contextlib import closing

import pytest

from dashboard.storage import classes
from dashboard.storage.database import Database


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "data")) as opened:
        with opened.transaction(writing=True) as db:
            classes.ensure_a_class(db)
        yield opened


@pytest.fixture
def db(database):
    return database.connection
