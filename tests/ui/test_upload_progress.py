"""Every lab's uploader reports its progress as it reads, which is when the cache can stop it."""

import pytest

from gtrank.files.csv_export import to_csv
from gtrank.labs.clicks.dataset import sample_file
from gtrank.labs.contest.features import sample_letor
from gtrank.labs.contest.simulation import sample_competition
from gtrank.labs.duels.samples import diabetes
from gtrank.ui.labs.clicks import common
from gtrank.ui.labs.contest import analyse, regularization
from gtrank.ui.labs.duels import points


def published():
    ids = [f"ROUND-1-{query}-A" for query in range(20)]
    texts = "".join(f"<DOC><DOCNO>{one}</DOCNO><TEXT>words</TEXT></DOC>\n" for one in ids)
    positions = "".join(f"{one} 1\n" for one in ids)
    return {"queries.txt": b"1 words\n", "a.position": positions.encode(), "a.trectext": texts.encode()}


CASES = {
    "clicks": (common._FILES, lambda: {"a.txt": sample_file() + b"0 qid:150 1:NULL\n"}),
    "features": (regularization._UPLOADER, lambda: {"a.txt": sample_letor()}),
    "competition table": (analyse._UPLOADER, lambda: {"a.csv": sample_competition().to_csv()}),
    "published competition": (analyse._UPLOADER, published),
    "regression": (points._TABLE, lambda: {"a.csv": to_csv(diabetes().columns)}),
}


@pytest.mark.parametrize(("uploader", "files"), CASES.values(), ids=CASES)
def test_reading_reports_rising_progress_and_stops_when_that_raises(uploader, files):
    shares = []
    uploader.read(files(), shares.append)
    assert len(set(shares)) > 20
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.5 < shares[-1] <= 1

    def leave(done):
        if done > 0.3:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        uploader.read(files(), leave)
