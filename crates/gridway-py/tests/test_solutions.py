"""`gridway judge --solution` in Python, JavaScript, C++ and Java."""

import json
import os
import pathlib
import shutil
import signal
import subprocess
import sysconfig
import time

import pytest

SEARCHED = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
GRIDWAY = shutil.which("gridway", path=SEARCHED)
TOOLS = {"py": "python3", "js": "node", "cpp": "g++", "java": "javac"}

PEDESTRIAN = {
    "py": """\
# 보행자 천국
import sys
def solution(m, n, city_map):
    down = [1] + [0] * (n - 1)
    for row in range(m):
        right = 0
        for col in range(n):
            total = (right + down[col]) % 20170805
            print(total, end=" ")
            if city_map[row][col] != 2:
                right = down[col] = 0 if city_map[row][col] else total
        print(row, file=sys.stderr)
    return total
print(solution(1, 1, [[0]]))
if __name__ == "__main__":
    raise ValueError
""",
    "js": """\
// 보행자 천국
const solution = (m, n, city) => {
    const down = Array(n).fill(0);
    down[0] = 1;
    let total;
    for (let row = 0; row < m; row++) {
        process.stdout.write("row");
        for (let col = 0, right = 0; col < n; col++) {
            total = (right + down[col]) % 20170805;
            console.log(total);
            if (city[row][col] != 2) right = down[col] = city[row][col] ? 0 : total;
        }
    }
    return total;
}
console.log(solution(1, 1, [[0]])) // no newline""",
    "cpp": """\
// 보행자 천국
#include <cstdio>
#include <vector>
using namespace std;
int right, visit;
int solution(int m, int n, vector<vector<int>> city) {
    vector<int> down(n);
    down[0] = 1;
    int total = 0;
    for (int row = 0; row < m; row++) {
        right = 0;
        for (int col = 0; col < n; col++) {
            total = (right + down[col]) % 20170805;
            printf("%d ", total);
            if (city[row][col] != 2) right = down[col] = city[row][col] ? 0 : total;
        }
    }
    return total;
}
int main() { printf("%d", solution(1, 1, {{0}})); }
""",
    "java": """\
// 보행자 천국
package level3.dp;
import java.util.*;
class Solution {
    public int solution(int m, int n, int[][] city) {
        int[] down = new int[n];
        down[0] = 1;
        int total = 0;
        for (int row = 0; row < m; row++) {
            for (int col = 0, right = 0; col < n; col++) {
                total = (right + down[col]) % 20170805;
                System.out.print(total);
                int cell = city[row][col];
                if (cell != 2) right = down[col] = cell == 1 ? 0 : total;
            }
        }
        return total;
    }
}
""",
}

# Each goes as deep as the longest path.
MAZE_ESCAPE = {
    "py": """\
import sys
sys.setrecursionlimit(10**6)
def escapes(r, c):
    if not (0 <= r < n and 0 <= c < m):
        return True
    if (r, c) not in known:
        known[r, c] = False
        to = rows[r][c]
        down, right = (to == "D") - (to == "U"), (to == "R") - (to == "L")
        known[r, c] = escapes(r + down, c + right)
    return known[r, c]
if __name__ == "__main__":
    n, m = map(int, input().split())
    rows, known = sys.stdin.read().split(), {}
    print(sum(escapes(r, c) for r in range(n) for c in range(m)))
""",
    "js": """\
const input = require("fs").readFileSync("/dev/stdin").toString();
const [, ...rows] = input.trim().split("\\n");
const known = rows.map(() => []);
function escapes(r, c) {
    const to = rows[r]?.[c];
    if (!to) return 1;
    if (known[r][c] !== undefined) return known[r][c];
    known[r][c] = 0;
    const down = (to == "D") - (to == "U"), right = (to == "R") - (to == "L");
    return known[r][c] = escapes(r + down, c + right);
}
let count = 0;
rows.forEach((row, r) => [...row].forEach((_, c) => count += escapes(r, c)));
console.log(count);
""",
    "cpp": """\
#include <cstdio>
int n, m, known[500][500];
char rows[500][501];
int escapes(int r, int c) {
    if (r < 0 || r >= n || c < 0 || c >= m) return 2;
    if (known[r][c]) return known[r][c];
    known[r][c] = 1;
    volatile char frame[100] = {rows[r][c]};
    char to = frame[0];
    int down = (to == 'D') - (to == 'U'), right = (to == 'R') - (to == 'L');
    return known[r][c] = escapes(r + down, c + right);
}
int main() {
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++) scanf("%s", rows[r]);
    int count = 0;
    for (int r = 0; r < n; r++) for (int c = 0; c < m; c++) count += escapes(r, c) - 1;
    printf("%d", count);
}
""",
    "java": """\
public class Main {
    static String[] rows;
    static int[][] known = new int[500][500];
    static int escapes(int r, int c) {
        if (r < 0 || r >= rows.length || c < 0 || c >= rows[0].length()) return 2;
        if (known[r][c] > 0) return known[r][c];
        known[r][c] = 1;
        int to = "URDL".indexOf(rows[r].charAt(c));
        return known[r][c] = escapes(r + (to - 1) % 2, c + (2 - to) % 2);
    }
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        rows = new String[in.nextInt()];
        int m = in.nextInt(), count = 0;
        for (int r = 0; r < rows.length; r++) rows[r] = in.next();
        for (int r = 0; r < rows.length; r++)
            for (int c = 0; c < m; c++) count += escapes(r, c) - 1;
        System.out.print(count);
    }
}
""",
}


class Judge:
    """Runs the command in a folder that is awkward for every tool."""

    def __init__(self, root: pathlib.Path):
        self.folder = root / "it's my folder"
        self.temporary = self.folder / "temporary"
        self.temporary.mkdir(parents=True)
        (self.folder / "package.json").write_text('{"type": "module"}')

    def start(self, problem, extension, code):
        if not shutil.which(TOOLS[extension]):
            pytest.skip(f"there is no tool for .{extension}")
        name = f"my code.{extension}"
        (self.folder / name).write_bytes(
            code.encode() if isinstance(code, str) else code
        )
        options = ["--solution", name, "--json", "--time-limit", "60"]
        return subprocess.Popen(
            [GRIDWAY, "judge", problem, *options],
            cwd=self.folder,
            env={**os.environ, "TMPDIR": str(self.temporary)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def __call__(self, problem, extension, code):
        """The report, with what was said on standard error as `notes`."""
        process = self.start(problem, extension, code)
        output, notes = process.communicate()
        assert output, notes
        report = json.loads(output)
        assert process.returncode == (report["verdict"] != "passed")
        assert not list(self.temporary.iterdir())
        return {**report, "notes": notes}


@pytest.fixture
def judge(tmp_path):
    return Judge(tmp_path)


@pytest.mark.parametrize("extension", PEDESTRIAN)
def test_a_pasted_function_with_debug_prints_passes(judge, extension):
    code = PEDESTRIAN[extension].replace("  ", "\xa0 ").replace("\n", "\r\n")
    report = judge("pedestrian", extension, f"\ufeff{code}\u200b")
    assert report == {"verdict": "passed", "passed": 56, "notes": ""}


@pytest.mark.parametrize(
    ("extension", "changes"),
    [
        (
            "py",
            {
                "[1] + [0] * (n - 1)": "kept",
                "import sys": "import sys\nkept = [1] + [0] * 499",
            },
        ),
        ("js", {"Array(n).fill(0)": "globalThis.kept ??= Array(500).fill(0)"}),
        ("cpp", {"vector<int> down(n)": "static int down[500]"}),
        (
            "java",
            {
                "new int[n]": "kept",
                "Solution {": "Solution { static int[] kept = new int[500];",
            },
        ),
    ],
)
def test_a_table_that_is_not_reset_brings_a_note(judge, extension, changes):
    code = PEDESTRIAN[extension]
    for old, new in changes.items():
        code = code.replace(old, new)
    report = judge("pedestrian", extension, code)
    assert report["verdict"] == "passed"
    assert "Reset your global variables" in report["notes"]


@pytest.mark.parametrize("extension", MAZE_ESCAPE)
def test_a_whole_program_may_recurse_deeply(judge, extension):
    report = judge("maze-escape", extension, MAZE_ESCAPE[extension])
    assert report == {"verdict": "passed", "passed": 58, "notes": ""}


@pytest.mark.parametrize(
    ("extension", "code"),
    [
        ("py", "solution = lambda board: len(board)"),
        ("py", "def solve(board): return len(board)\nsolution = solve"),
        ("py", "def solution(b): return len(b)\nprint(input())\nexit()"),
        ("py", "# 경주로\ndef solution(b): return len(b)".encode("cp949")),
        ("py", "def solution(b): return len(b)".encode("utf-16")),
        ("js", "function solution(board) { return board.length }"),
        ("js", "const brace = /[{]/\nfunction solution(b) { return b.length }"),
        ("py", "def solution(b: dict[int, int], a=0): return len(b)\ninput()"),
        ("js", "var solution = function (board) { return BigInt(board.length) }"),
        ("js", "import fs from 'fs'\nexport const solution = b => b.length"),
        ("cpp", "long long solution(const vector<vector<int>>& b) {return b.size();}"),
        (
            "cpp",
            "#include <vector>\n#define int long long\n"
            "int solution(std::vector<std::vector<int>>& b) { return b.size(); }\n"
            "signed main() {}",
        ),
        (
            "java",
            "class Thread {} class Class {} class Solution {\n"
            "int solution(int[] row) { return row.length; }\n"
            "int solution(int[][] b) { return solution(b[0]); } }",
        ),
        (
            "java",
            "// 경주로\npublic final class Track {\n"
            "static long solution(int[][] b) { return b.length; }\n"
            "public static void main(String[] a) { throw new Error(); } }".encode(
                "cp949"
            ),
        ),
    ],
)
def test_each_way_to_write_a_function_is_called(judge, extension, code):
    report = judge("racetrack", extension, code)
    assert (report["verdict"], report["output"]) == ("wrong answer", "3")


@pytest.mark.parametrize(
    ("extension", "code"),
    [
        ("py", "def solution():\n    print(input().split()[0])\nsolution()"),
        ("py", "def solution(m, n): return m\nprint(solution(*input().split()))"),
        ("js", "console.log(require('fs').readFileSync(0, 'utf8')[0])"),
        ("js", "console.log(require('fs').readFileSync('./dev/stdin', 'utf8')[0])"),
        ("js", "console.log(require('fs').readFileSync('dev/stdin', 'utf8')[0])"),
        (
            "cpp",
            "#include <cstdio>\nint main() {\n"
            '#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif\n'
            "putchar(getchar()); }",
        ),
        (
            "js",
            "const lines = require('readline').createInterface(process.stdin)\n"
            "lines.once('line', line => console.log(line[0]))",
        ),
    ],
)
def test_a_whole_program_will_do_for_a_function(judge, extension, code):
    report = judge("racetrack", extension, code)
    assert (report["verdict"], report["output"]) == ("wrong answer", "3")
    assert "whole program" in report["notes"]


@pytest.mark.parametrize(
    ("extension", "code", "shown"),
    [
        ("py", "def solution(board): print(900)", "None"),
        ("py", "def solution(board): return 900.0", "900.0"),
        ("py", "def solution(board): return '900'", "'900'"),
        ("js", "function solution(board) { console.log(900) }", "undefined"),
        ("js", "function solution(board) { return Math.min() }", "Infinity"),
    ],
)
def test_a_value_that_is_no_integer_is_wrong(judge, extension, code, shown):
    report = judge("racetrack", extension, code)
    assert (report["verdict"], report["output"]) == ("wrong answer", shown)


@pytest.mark.parametrize(
    ("extension", "code", "place"),
    [
        ("py", "def solution(b):\n    return 1 +", '"my code.py", line 2'),
        ("js", "function solution(b) {\n    return 1 +; }", "my code.js:2"),
        ("cpp", "int solution(vector<vector<int>> b) {\nreturn x; }", "my code.cpp:2:"),
        ("java", "class Solution {\nint solution(int[][] b) {}}", "my code.java:2:"),
        ("py", "def solution b):\n    return 1", '"my code.py", line 1'),
        ("py", " import sys\n def solution(b): sys.stdin", '"my code.py", line 1'),
        ("cpp", "void helper() {\nint solution(int b) { return b; }", "my code.cpp:2:"),
    ],
)
def test_a_compile_error_has_the_users_file_and_line(judge, extension, code, place):
    report = judge("racetrack", extension, code)
    assert (report["verdict"], report["notes"]) == ("compile error", "")
    assert place in report["output"]
    assert "gridway" not in report["output"].lower()


@pytest.mark.parametrize(
    ("extension", "code", "place"),
    [
        ("py", "def solution(b):\n    return solution(b)", '"my code.py", line 2'),
        ("js", "function solution(b) {\n    return b[30][0] }", "(my code.js:2:"),
        (
            "java",
            "class Solution { int solution(int[][] b) {\nreturn b[30][0]; } }",
            "(my code.java:2)",
        ),
    ],
)
def test_a_crash_has_the_users_file_and_line(judge, extension, code, place):
    report = judge("racetrack", extension, code)
    assert report["verdict"] == "crash"
    assert place in report["output"]
    assert "gridway" not in report["output"].lower()


@pytest.mark.parametrize(
    ("extension", "code", "place"),
    [
        (
            "py",
            "import threading\nthreading.Thread(target=lambda: 1 / 0).start()",
            '"my code.py", line 2',
        ),
        (
            "java",
            "class Main { public static void main(String[] a) {\n"
            "new Thread(() -> a[0].length()).start(); } }",
            "(my code.java:2)",
        ),
    ],
)
def test_an_error_in_a_thread_is_a_crash(judge, extension, code, place):
    report = judge("maze-escape", extension, code)
    assert report["verdict"] == "crash"
    assert place in report["output"]


@pytest.mark.parametrize(
    ("extension", "code", "advice"),
    [
        ("cpp", "void solution(vector<vector<int>> b) {}", "must return an integer"),
        ("cpp", "int solution(int b) { return b; }", "must take (vector<vector<int>>"),
        (
            "java",
            "class Solution { int solution(int[] b) { return 0; } }",
            "no class has solution(int[][] board)",
        ),
    ],
)
def test_a_wrong_signature_is_explained(judge, extension, code, advice):
    assert advice in judge("racetrack", extension, code)["output"]


def test_the_message_of_an_exit_is_shown(judge):
    report = judge("racetrack", "py", "def solution(board): exit('no way')")
    assert "no way" in report["output"]


def test_an_exit_inside_the_function_is_a_crash(judge):
    report = judge("racetrack", "py", "def solution(board): exit()")
    assert report["verdict"] == "crash"
    assert "before `solution` returned" in report["output"]


def test_an_interrupt_removes_the_folder(judge):
    code = "import time\ndef solution(b):\n    open('begun', 'w')\n    time.sleep(60)"
    process = judge.start("racetrack", "py", code)
    while not list(judge.temporary.glob("*/begun")):
        assert process.poll() is None
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    process.communicate()
    assert process.returncode == -signal.SIGINT
    assert not list(judge.temporary.iterdir())
