import pytest

from tests.reader.nano import Bench, Build, Nano


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    return Build(tmp_path_factory.mktemp("firmware"))


@pytest.fixture
def bench(build, tmp_path):
    bench = Bench(Nano(build, tmp_path / "reader"))
    yield bench
    bench.close()
