"""The referee's script and VeriPB accept our certificates, and one of the two refuses each damaged one.

Usage: referee.py LBEXPLORE VERIPB
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent
SCRIPT = PROJECT / "examples/check_certificates.py"
LBEXPLORE, VERIPB = (Path(argument).resolve() for argument in sys.argv[1:])
READOUTS = ["plain", "bias", "any"]


@dataclass
class Files:
    statement: dict[str, Any]
    formula: list[str]
    proof: list[str]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False)


def succeed(*command: str | Path) -> str:
    outcome = run(*command)
    assert outcome.returncode == 0, (command, outcome.stderr)
    return outcome.stdout


def veripb_accepts(certificate: Path) -> bool:
    outcome = run(VERIPB, certificate.with_suffix(".opb"), certificate.with_suffix(".pbp"))
    warns = "warning" in (outcome.stdout + outcome.stderr).lower()
    return outcome.returncode == 0 and "s VERIFIED UNSATISFIABLE" in outcome.stdout and not warns


def certify(result: Path, out: Path) -> list[Path]:
    """Every lower end of the result's samples gets a certificate that both checks accept."""
    succeed(LBEXPLORE, "certify", result, "--out", out)
    own, every = sorted(out.glob("*.json")), sorted(out.rglob("*.json"))
    report = succeed(sys.executable, SCRIPT, "--result", result, *own)
    assert f"These are {len(own)} of the result's {len(own)} lower ends" in report, report
    if others := sorted(set(every) - set(own)):
        succeed(sys.executable, SCRIPT, *others)
    for certificate in every:
        assert veripb_accepts(certificate), certificate
    return own


def leave_out_a_unit(files: Files) -> None:
    files.statement["units"].pop()


def cut_a_clause_short(files: Files) -> None:
    files.formula[3] = files.formula[3].split(" ", 2)[2]


def exchange_a_mu(files: Files) -> None:
    files.statement["rows"][0] = files.statement["rows"][1]


def weigh_one_label(files: Files) -> None:
    files.statement["rows"][0] = {files.statement["target"].index("1"): "1"}


def raise_budget(files: Files, line: int = 1) -> None:
    files.formula[line] = re.sub(r">= (\S+)", lambda found: f">= {int(found[1]) - 1}", files.formula[line])


def change_a_label(files: Files) -> None:
    target, point = files.statement["target"], int(next(iter(files.statement["rows"][0])))
    files.statement["target"] = target[:point] + "10"[int(target[point])] + target[point + 1 :]


def claim_more(files: Files) -> None:
    files.statement["lower"] += 1


def claim_more_with_its_budget(files: Files) -> None:
    claim_more(files)
    raise_budget(files, 2)


def drop_the_last_branch(files: Files) -> None:
    """It is the last of the root, so that the constraints before it keep their numbers."""
    closings = [line for line, text in enumerate(files.proof) if re.fullmatch(r"rup 1 ~x\d+ >= 1;", text)]
    start = closings[-2] + 2 if len(closings) > 1 else 2
    del files.proof[start : closings[-1] + 2]


def assume_the_end(files: Files) -> None:
    files.proof[2:-4] = ["a >= 1;"]


def conclude_nothing(files: Files) -> None:
    files.proof[2:-1] = ["output NONE;", "conclusion NONE;"]


def assume_in_the_last_line(files: Files) -> None:
    files.proof[1:] = ["% take x1", "conclusion UNSAT;", f"a >= 1; output NONE; conclusion UNSAT; {files.proof[-1]}"]


def hide_a_line_in_a_comment(separator: str) -> Callable[[Files], None]:
    def damage(files: Files) -> None:
        claim_more_with_its_budget(files)
        assume_in_the_last_line(files)
        files.proof[1:3] = [separator.join(files.proof[1:3])]

    return damage


def hide_a_constraint_in_the_header(files: Files) -> None:
    files.formula[:2] = ["\f".join(files.formula[:2])]


def go_on_past_the_end(files: Files) -> None:
    files.proof.append("a >= 1;")


def break_a_coordinate(files: Files) -> None:
    files.statement["points"][0][0] = "1e999999999"


def lose_a_field(files: Files) -> None:
    del files.statement["rows"]


# With the words in which the script refuses it, or None where that is left to VeriPB.
DAMAGES: list[tuple[Callable[[Files], None], str | None]] = [
    (leave_out_a_unit, "a unit is missing"),
    (cut_a_clause_short, "line 4 of the formula"),
    (exchange_a_mu, "line 4 of the formula"),
    (weigh_one_label, "a mu "),
    (raise_budget, "line 2 of the formula"),
    (change_a_label, "REFUSED"),
    (claim_more, "line 3 of the formula"),
    (claim_more_with_its_budget, None),
    (drop_the_last_branch, None),
    (assume_the_end, "a rule of another kind"),
    (conclude_nothing, "does not conclude"),
    (assume_in_the_last_line, "does not conclude"),
    *((hide_a_line_in_a_comment(separator), "not printable ASCII") for separator in "\f\r\x1c\u2028"),
    (hide_a_constraint_in_the_header, "not printable ASCII"),
    (go_on_past_the_end, "a rule of another kind"),
    (break_a_coordinate, "a bad coordinate"),
    (lose_a_field, "KeyError('rows')"),
]


def check_damages(sound: Path, damaged: Path) -> None:
    for damage, words in DAMAGES:
        formula, proof = (sound.with_suffix(suffix).read_text().splitlines() for suffix in (".opb", ".pbp"))
        files = Files(json.loads(sound.read_text()), formula, proof)
        damage(files)
        damaged.write_text(json.dumps(files.statement))
        damaged.with_suffix(".opb").write_text("\n".join(files.formula) + "\n")
        damaged.with_suffix(".pbp").write_text("\n".join(files.proof) + "\n")
        outcome = run(sys.executable, SCRIPT, damaged)
        if words is None:
            assert outcome.returncode == 0 and not veripb_accepts(damaged), (sound, damage.__name__)
        else:
            assert outcome.returncode == 1 and words in outcome.stderr, (sound, damage.__name__, outcome.stderr)


def compute(folder: Path, flags: str, *more: str | Path) -> Path:
    succeed(LBEXPLORE, *flags.split(), *more, "--out", folder)
    return folder / "result.json"


def check_class(readout: str, folder: Path) -> None:
    flags = f"--readout {readout} --d 2 --m 40 --n 1..5 --samples 3"
    certificates = certify(compute(folder / "plane", flags), folder / "plane/proofs")
    longest = max(certificates, key=lambda path: path.with_suffix(".pbp").stat().st_size)
    check_damages(longest, folder / "damaged.json")
    assert "NOT CHECKED" in succeed(sys.executable, SCRIPT, "--trust-units", longest)

    cube = compute(folder / "cube", f"--readout {readout} --domain cube --d 4 --n 1..2 --samples 2 --until 0")
    certify(cube, folder / "cube/proofs")
    outcome = run(sys.executable, SCRIPT, "--result", cube, longest)
    assert "the result makes no such claim" in outcome.stderr

    # Rows repeat, points are collinear, and some have both labels equally often.
    table = folder / "repeated.csv"
    rows = (f"{row % 5}/3,{row * row % 7}.5,{row**3 % 11 % 2}\n" for row in range(90))
    table.write_text("x,y,label\n" + "".join(rows))
    flags = f"fit --readout {readout} --label label --columns x,y --n 1,2,3,20 --against-random 1 --points"
    certify(compute(folder / "repeated", flags, table), folder / "repeated/proofs")


def check_empty_sums(folder: Path) -> None:
    """Each point has both labels, so missing one costs nothing. OPB has no empty sum."""
    folder.mkdir()
    (folder / "ties.csv").write_text("x,label\n1,0\n1,1\n2,0\n2,1\n")
    (certificate,) = certify(
        compute(folder / "fit", "fit --label label --n 1 --points", folder / "ties.csv"), folder / "proofs"
    )
    header, *constraints = certificate.with_suffix(".opb").read_text().splitlines()
    assert re.fullmatch(r"\* #variable= \d+ #constraint= \d+ #equal= 0 intsize= \d+", header)
    assert all(re.fullmatch(r"(-?\d+ x\d+ )+>= -?\d+ ;", line) for line in constraints), constraints


def main() -> None:
    stored = sorted((PROJECT / "tests/stored/format-2/certificates").rglob("*.json"))
    succeed(sys.executable, SCRIPT, *stored)
    assert all(map(veripb_accepts, stored))
    with tempfile.TemporaryDirectory() as folder:
        check_empty_sums(Path(folder, "ties"))
        certify(PROJECT / "tests/stored/format-1/explore/result.json", Path(folder, "released"))
        for readout in READOUTS:
            check_class(readout, Path(folder, readout))
    print("The referee's script and VeriPB accept each certificate, and refuse each damaged one.")


if __name__ == "__main__":
    main()
