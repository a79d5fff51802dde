from app.stats.sample_size import SampleSize, sample_size
from tests.stats.inference_cases import FROM_R


def test_sample_sizes_match_proc():
    assert len(FROM_R["sample_size"]) == 36
    for *design, positives, negatives in FROM_R["sample_size"]:
        assert sample_size(*design) == SampleSize(positives, negatives, positives + negatives)
