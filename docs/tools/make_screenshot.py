# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Remakes docs/images/tuning.jpg. With the plugin on GST_PLUGIN_PATH, run it as

xvfb-run -s '-screen 0 1280x680x24' /usr/bin/python3 docs/tools/make_screenshot.py
"""

import subprocess
import sys
import time
from pathlib import Path

from PIL import Image, ImageGrab

DOCS = Path(__file__).resolve().parent.parent
SUN = "300 310"


def at_rest() -> Image.Image:
    """The screen, once the window is on it and has stopped changing."""
    last = None
    while (screen := ImageGrab.grab(xdisplay="")) != last or not screen.getbbox():
        last = screen
        time.sleep(3)
    return screen


with subprocess.Popen([sys.executable, DOCS / "examples/tune.py", "--preset", "sunset"]) as window:
    try:
        at_rest()
        subprocess.run(f"xdotool mousemove {SUN} click 1 mousemove 600 24".split(), check=True)
        at_rest().save(DOCS / "images" / "tuning.jpg", quality=88, subsampling=0, optimize=True)
    finally:
        window.terminate()
