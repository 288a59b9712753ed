import json
import subprocess
from pathlib import Path

from halfboard.protocol.house_bots import HOUSE_BOTS

WEB = Path(__file__).parents[3] / "web"

EMPTY_CATALOGUE = """<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file target-language="de" source-language="en"><body></body></file>
</xliff>"""


def test_the_check_passes_only_while_every_message_is_translated(tmp_path):
    config = json.loads((WEB / "lit-localize.json").read_text()) | {"targetLocales": ["de"]}
    (tmp_path / "lit-localize.json").write_text(json.dumps(config))
    options = {"module": "ESNext", "moduleResolution": "bundler", "lib": ["ES5"], "types": []}
    (tmp_path / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
    (tmp_path / "node_modules").symlink_to(WEB / "node_modules")
    catalogue = tmp_path / "translations" / "de.xlf"
    catalogue.parent.mkdir()
    catalogue.write_text(EMPTY_CATALOGUE)

    def run(english, *arguments):
        source = f"import {{ msg }} from '@lit/localize'; msg('{english}', {{ id: 'end' }});"
        (tmp_path / "page.ts").write_text(source)
        command = ["node", WEB / "translations" / "extract.js", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.returncode, done.stderr

    assert run("Resign") == (1, "translations/de.xlf: end needs a <target>: Resign\n")

    translated = catalogue.read_text().replace("</source>", "</source><target>Aufgeben</target>")
    catalogue.write_text(translated)
    assert run("Resign", "--check") == (0, "")

    status, problems = run("Call off", "--check")
    assert status == 1
    assert "end needs a <target>: Call off" in problems
    assert catalogue.read_text() == translated


def test_the_client_describes_every_house_bot_as_the_server_does():
    catalogue = (WEB / "translations" / "de.xlf").read_text(encoding="utf-8")
    for bot in HOUSE_BOTS.values():
        assert f"<source>{bot.description}</source>" in catalogue
