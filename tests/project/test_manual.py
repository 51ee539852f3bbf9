# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""The manual agrees with the plugin, and with itself."""

import re
import sys
import unittest

from common import DOCS, ROOT, ProjectTest, code_blocks


def anchors_of(page):
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)]


class Manual(ProjectTest):
    def test_tables_are_current(self):
        self.shell(f"'{sys.executable}' '{DOCS}/tools/make_tables.py' --check")

    def test_gallery_lists_the_built_in_presets(self):
        built_in = [name for file in ROOT.glob("gst/effects/*/*.prs")
                    for name in re.findall(r"^\[(.*)\]", file.read_text(), re.M)]
        listed = re.findall(r"^\| `(.*?)` \|[^|]*\|$", (DOCS / "presets.md").read_text("utf-8"),
                            re.M)
        self.assertIn("auto", built_in)
        self.assertCountEqual(listed, built_in)

    def test_sample_preset_loads(self):
        [(_, sample)] = code_blocks("presets.md", "ini")
        (self.folder / "GstNightVision.prs").write_text(sample)
        output = self.shell("GST_PRESET_PATH=. gst-launch-1.0 videotestsrc num-buffers=1 "
                            "! nightvision @preset=porch ! fakesink || true")
        self.assertIn('noise-location: cannot load "/srv/my pictures/grain.png"', output)

    def test_links_lead_somewhere(self):
        links = [(page, *link) for page in [*ROOT.glob("*.md"), *DOCS.glob("*.md")]
                 for link in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)", page.read_text("utf-8"))]
        self.assertTrue(any(anchor for _, _, anchor in links))
        for page, file, anchor in links:
            with self.subTest(page=page.name, link=f"{file}#{anchor}"):
                target = page.parent / file if file else page
                self.assertTrue(target.exists())
                if anchor:
                    self.assertIn(anchor, anchors_of(target))

    def test_images_stay_small(self):
        self.assertLess(sum(file.stat().st_size for file in (DOCS / "images").iterdir()), 4e6)


if __name__ == "__main__":
    unittest.main()
