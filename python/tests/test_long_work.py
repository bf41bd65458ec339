"""Progress, the GIL, Ctrl-C and resuming."""

import signal
import threading
from typing import Any

import pytest

import lbexplore as lb

#: Far more work than any test waits for.
ENDLESS: dict[str, Any] = {"d": 2, "m": 16, "n": 2, "samples": 1_000_000, "threads": 1}


def test_ctrl_c_from_a_python_thread_stops_the_work_and_the_folder_resumes(
    capsys: pytest.CaptureFixture[str],
) -> None:
    under_way = threading.Event()

    def hear(_phase: str, done: int, _total: int) -> None:
        if done >= 2:
            under_way.set()

    def press_ctrl_c() -> None:
        under_way.wait()
        signal.raise_signal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press_ctrl_c, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        lb.explore(**ENDLESS, out="out", progress=hear)
    signal.signal(signal.SIGINT, before)

    few = {**ENDLESS, "samples": 2}
    resumed = lb.explore(**few, out="out")
    assert "resuming: 2 of 2" in capsys.readouterr().err
    assert (resumed.upper == lb.explore(**few).upper).all()


def test_an_exception_in_the_callback_ends_the_work() -> None:
    with pytest.raises(ZeroDivisionError):
        lb.explore(**ENDLESS, progress=lambda *_: 1 / 0)


def test_the_callback_hears_the_end() -> None:
    heard = []
    lb.explore(d=1, m=8, n=1, samples=3, progress=lambda *phase: heard.append(phase))
    assert heard[-1] == ("targets", 3, 3)


def test_a_time_limit_gives_a_partial_result_and_a_terminal_sees_progress(
    capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setattr("lbexplore._display.PATIENCE_SECONDS", 0)
    study = lb.explore(**ENDLESS, time_limit=0.2)
    assert not study.complete and "PARTIAL" in repr(study)
    assert study.lower.shape == study.upper.shape and "/1000000" in capsys.readouterr().err
    lb.explore(**ENDLESS, time_limit=0.1, quiet=True)
    assert capsys.readouterr().err == ""
