"""The verifier page's own modules, run by Node."""

import json
import subprocess

from tests.cast import ROOT

_MODULE = (ROOT / "src/fightlog/web/verifier/verify.js").as_uri()
_SCRIPT = f"""
import {{readFileSync}} from "node:fs";
import {{verify}} from "{_MODULE}";
console.log(JSON.stringify(verify(new Uint8Array(readFileSync(0)), process.argv[1])));
"""


def verified(export, receipts=""):
    command = ["node", "--input-type=module", "--eval", _SCRIPT, receipts]
    return json.loads(subprocess.run(command, input=export, capture_output=True, check=True, timeout=60).stdout)


def failure(export, receipts=""):
    """The page's headline, if it says that the export fails."""
    first = verified(export, receipts)["findings"][0]
    return first["text"] if first["status"] == "failed" else None
