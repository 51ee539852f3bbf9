# gst-lightfx
# Copyright (C) 2026 The gst-lightfx authors
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Installs and embeds a copy of the source, by the manual's own lines where it has them."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path

from PIL import Image

from common import DOCS, FOREST, ROOT, ProjectTest, code_blocks, is_green

LINES = dict(code_blocks("install.md", "sh"))
# Only the installing is on trial, so the builds skip the optimiser and share what they compile.
COMPILER = """#!/usr/bin/env bash
for argument; do [[ $argument == -O? || $argument == -g ]] || kept+=("$argument"); done
exec ccache cc "${kept[@]}"
"""
CPU = "nightvision @preset=gen3"
GL = "glupload ! glnightvision @preset=gen3 ! gldownload"


class Install(ProjectTest):
    @classmethod
    def setUpClass(cls):
        cls.tools = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="lightfx-")))
        (cls.tools / "quick-cc").write_text(COMPILER)
        (cls.tools / "quick-cc").chmod(0o755)

    def setUp(self):
        super().setUp()
        for name in "GST_PLUGIN_PATH", "GST_REGISTRY", "XDG_DATA_HOME":
            self.env.pop(name, None)
        self.env.update(HOME=str(self.folder), CC=str(self.tools / "quick-cc"), CFLAGS="-Werror",
                        CCACHE_DIR=str(self.tools / "ccache"), CCACHE_DEPEND="1",
                        XDG_CACHE_HOME=str(self.tools))
        # The working tree as it is now, whether or not it is a git checkout.
        shutil.copytree(ROOT, self.folder / "origin", ignore=lambda folder, names: [
            name for name in names
            if name in (".git", "demo-output") or (ROOT / folder / name / "meson-info").exists()])
        self.shell("cd origin; git init -qb main; git add .; "
                   "git -c user.name=Test -c user.email=test@example.invalid commit -qm Copy; "
                   "git clone -q . ../clone")

    def assert_draws(self, program, *effects):
        for effect in effects:
            self.shell(f"rm -f out.png; {program} filesrc location='{FOREST}' ! jpegdec "
                       f"! videoconvert ! video/x-raw,format=RGBA ! {effect} "
                       "! pngenc ! filesink location=out.png")
            with Image.open(self.folder / "out.png") as picture:
                self.assertTrue(is_green(picture), effect)

    def write_from_manual(self, name, language):
        [(_, text)] = code_blocks("install.md", language)
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(
            text.replace("<repository URL>", (self.folder / "origin").as_uri()))

    def test_demo_from_a_clone(self):
        output = self.shell("clone/docs/examples/demo")
        results = list(self.folder.glob("demo-output/*.png"))
        self.assertEqual(len(results), 3)
        for result in results:
            self.assertIn(f"demo-output/{result.name}", output)
        self.assert_draws("meson devenv -C clone/build-demo -w . gst-launch-1.0", CPU)
        self.assertEqual(self.shell("git -C clone status --short"), "")

    def test_for_one_user_from_a_clone(self):
        self.shell("cd clone; " + LINES["For one user"])
        self.shell("rm -rf clone origin")
        self.assert_draws("gst-launch-1.0", CPU, GL)
        manual = self.folder / ".local/share/doc/gst-lightfx"
        self.assertIn("--preset", self.shell(f"'{manual}/examples/tune.py' --help"))
        for page in DOCS.glob("*.md"):
            for link in re.findall(r"\]\(([\w./-]+)[#)]", (manual / page.name).read_text("utf-8")):
                self.assertTrue((manual / link).exists(), f"{page.name}: {link}")

    def test_without_gl_from_a_tarball(self):
        self.shell("""
            meson setup clone/build clone -Dtests=disabled
            meson dist -C clone/build --no-tests
            mkdir source
            tar -xf clone/build/meson-dist/*.tar.xz -C source --strip-components 1
            rm -rf clone origin
            meson setup source/build source --prefix /usr --libdir lib -Dgl=disabled \
              -Dtests=disabled -Dexamples=disabled -Ddoc=disabled \
              -Dpackage-name='Our lights' -Dpackage-origin=https://example.org/lights
            meson install -C source/build --destdir "$PWD/staged"
            rm -rf source""")
        self.assertEqual(self.shell("find staged -type f"),
                         "staged/usr/lib/gstreamer-1.0/libgstlightfx.so\n")
        self.assert_draws("GST_PLUGIN_PATH=staged/usr/lib gst-launch-1.0", CPU)
        self.assertRegex(self.shell("GST_PLUGIN_PATH=staged/usr/lib gst-inspect-1.0 lightfx"),
                         r"Our lights\s+Origin URL +https://example.org/lights")

    def test_static_subproject_through_a_wrap(self):
        self.write_from_manual("subprojects/gst-lightfx.wrap", "ini")
        self.write_from_manual("meson.build", "meson")
        self.write_from_manual("app.c", "c")
        self.shell("meson setup build; meson compile -C build; "
                   "mv build/app .; rm -rf build subprojects")
        self.assert_draws("./app", CPU, GL)

    def test_static_through_pkg_config(self):
        self.write_from_manual("app.c", "c")
        self.shell(f"""
            meson setup clone/build clone --prefix "$PWD/prefix" --libdir lib \
              -Ddefault_library=static
            meson install -C clone/build
            rm -rf clone origin
            export PKG_CONFIG_PATH=$PWD/prefix/lib/gstreamer-1.0/pkgconfig:$PKG_CONFIG_PATH
            {LINES["Inside an application"]}
            rm -rf prefix""")
        self.assert_draws("./app", CPU, GL)


if __name__ == "__main__":
    unittest.main()
