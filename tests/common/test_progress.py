import logging

from wsc_spark.common.progress import say, warn


def test_a_program_can_set_the_level(capsys):
    logger = logging.getLogger("wsc_spark")
    say("ingest: 3 files found")
    logger.setLevel(logging.WARNING)
    try:
        say("measure: 3 years")
        warn("2 files were left out")
    finally:
        logger.setLevel(logging.INFO)
    assert capsys.readouterr().err == "ingest: 3 files found\n2 files were left out\n"
