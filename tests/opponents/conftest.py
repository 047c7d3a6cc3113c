import _thread
import threading

import pytest


@pytest.fixture
def ctrl_c_soon():
    """Ctrl-C from another thread, which can only press it if the GIL has been released."""
    timer = threading.Timer(0.2, _thread.interrupt_main)
    yield timer.start
    timer.cancel()
