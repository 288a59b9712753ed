import socket

import pytest
import sqlalchemy as sa

from halfboard.refusal import Unavailable
from halfboard.runtime.errors import OperatorError
from halfboard.storage.database import open_database
from testkit.server import free_port


@pytest.mark.parametrize(
    "options", ["sslmode=disable", "sslmode=prefer&connect_timeout=5", "ssl=disable"]
)
async def test_a_postgresql_url_takes_libpqs_options(postgres, options):
    url = f"{postgres.new_database()}?{options}&application_name=club"
    async with open_database(url) as database, database.transaction() as connection:
        assert await connection.scalar(sa.text("SHOW application_name")) == "club"


async def test_tls_that_is_required_is_not_done_without(postgres):
    with pytest.raises(OperatorError, match="SSL"):
        async with open_database(f"{postgres.new_database()}?sslmode=require"):
            pass


@pytest.fixture
def silent_host():
    """It takes connections and never answers, as a machine that has just lost its power."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"127.0.0.1:{listener.getsockname()[1]}"


def among(url, *hosts):
    return url.replace("@", f"@{','.join(hosts)},")


@pytest.mark.parametrize("options", ["", "?target_session_attrs=read-write&sslmode=prefer"])
async def test_of_several_hosts_the_one_that_takes_writes_is_used(postgres, silent_host, options):
    url = among(postgres.new_database(), silent_host, f"127.0.0.1:{free_port()}") + options
    async with open_database(url) as database:
        assert await database.look_up(sa.select(7)) == ([(7,)], False)


async def test_play_reads_from_a_standby_while_no_host_takes_writes(postgres, silent_host):
    url = postgres.new_database()
    async with open_database(among(url, silent_host)) as database:
        alter = f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_read_only = on"
        await database.execute(sa.text(alter))
        with pytest.raises(Unavailable):
            await database.execute(sa.text("SELECT pg_terminate_backend(pg_backend_pid())"))
        assert await database.look_up(sa.select(7)) == ([(7,)], True)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://u:secret@one:x,two/db", "commas between several hosts"),
        ("postgresql://u:secret@one,two/db?target_session_attrs=standby", "must be read-write"),
        ("mysql://u:secret@one/db", "must begin with"),
    ],
)
async def test_a_url_that_cannot_work_is_refused_for_its_own_fault(url, cause):
    with pytest.raises(OperatorError, match=cause) as refused:
        async with open_database(url):
            pass
    assert "secret" not in str(refused.value)


async def test_a_wrong_database_among_several_hosts_is_not_waited_for(postgres):
    url = among(postgres.new_database(), f"127.0.0.1:{free_port()}") + "_missing"
    with pytest.raises(OperatorError, match="does not exist"):
        async with open_database(url):
            pass
