"""A course's Java tests give the results that plain JUnit gives, and simple cheats fail."""

import subprocess

import pytest
from support import DOUBLE, FIXTURES, lacking, needs

from judge import languages
from judge.kinds.tested.java import outline
from judge.languages import toolchains
from judge.languages.java import junit
from judge.model.errors import MissingToolchain

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("junit"), pytest.mark.timeout(600)]

JUPITER = """import static org.junit.jupiter.api.Assertions.*; import static org.junit.jupiter.api.Assumptions.*;
import java.util.*; import org.junit.jupiter.api.*; import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;"""
VINTAGE = """import static org.junit.Assert.*; import java.util.*; import org.junit.*; import org.junit.runner.*;
import org.junit.runners.*;"""
ASSERTJ = "import static org.assertj.core.api.Assertions.assertThat;"
HAMCREST = "import static org.hamcrest.MatcherAssert.assertThat; import static org.hamcrest.Matchers.*;"


def jupiter(name, body, heading="class {}", imports=""):
    return {f"{name}.java": f"{imports}{JUPITER}\n{heading.format(name)} {{\n{body}\n}}\n"}


def vintage(name, body, heading="public class {}", imports=""):
    return {f"{name}.java": f"{imports}{VINTAGE}\n{heading.format(name)} {{\n{body}\n}}\n"}


def write_problem(workspace, files, reference=None, spec=""):
    workspace.write("problems/hw/problem.yaml", f"tests:\n{spec}")
    for name, text in files.items():
        workspace.write(f"problems/hw/cases/{name}", text)
    if reference:
        workspace.write("problems/hw/reference.java", reference)


def verdicts_of(result):
    return {case["name"]: case["verdict"] for case in result["cases"]}


def judged(workspace, **sources):
    for name, text in sources.items():
        workspace.write(f"{name}.java", text)
    results = workspace.results("-p", "hw", "-j", "1", *(f"{name}.java" for name in sources))
    return [results[f"{name}.java"] for name in sources]


@pytest.fixture(scope="module", autouse=True)
def needs_junit():
    needs("java")
    try:
        if len({"JUnit 4", "JUnit 5", "AssertJ", "Hamcrest"}.intersection(junit.describe().split(", "))) < 4:
            lacking(f"JUnit has only {junit.describe()}")
    except MissingToolchain as error:
        lacking(error)


CALC = """package edu.calc;
public class Calc {
    private int total;
    public static int half(int n) { return HALF; }
    public int add(int n) { if (n < 0) REFUSAL; return total += n; }
    public static Pair pair(int n) { return new Pair(half(n), 2.5); }
}"""
RIGHT = CALC.replace("HALF", "n / 2").replace("REFUSAL", "throw new IllegalArgumentException()")
FAULTY = CALC.replace("HALF", "n == 7 ? 1 / (n - 7) : n > 8 ? n : n / 2").replace("REFUSAL", "n = 0")
PAIR = "package edu.calc; public record Pair(int left, double right) {}"
IDIOMS = {
    **jupiter(
        "BasicTest",
        """Calc calc; @BeforeEach void setUp() { calc = new Calc(); }
        @Test @DisplayName("adds up") void adds() { assertAll(() -> assertEquals(2, calc.add(2))); }
        @Test void refuses() { assertThrows(IllegalArgumentException.class, () -> calc.add(-1)); }
        @Test void keyword() { assert Calc.half(10) == 5; }
        @Test @Disabled("later") void later() { fail(); }
        @Test void elsewhere() { assumeTrue(false); Calc.half(1); }
        @Nested class Inner { @Test void adds() { assertEquals(1, calc.add(1)); }
            @Nested class Deeper { @Test void big() { assertEquals(5, Calc.half(10)); } } }""",
    ),
    **jupiter(
        "ManyTest",
        """@ParameterizedTest @CsvSource({"2,1", "10,5", "4,2"}) void csv(int n, int h) {
            assertEquals(h, Calc.half(n)); }
        @ParameterizedTest @MethodSource("edu.calc.Samples#small") void some(int n) {
            assumeTrue(n > 0); assertTrue(Calc.half(n) < n); }
        @RepeatedTest(500) void again() { assertEquals(1, Calc.half(2)); }
        @TestFactory List<DynamicTest> made() { return List.of(DynamicTest.dynamicTest("a", () -> Calc.half(7))); }""",
    ),
    "Samples.java": "class Samples { static int[] small() { return new int[] {0, 1, 6}; } }",
    **jupiter(
        "OrderedTest",
        """static Calc calc = new Calc();
        @Test @Order(2) void a() { assertEquals(3, calc.add(2)); }
        @Test @Order(1) void b() { assertEquals(1, calc.add(1)); }""",
        "@TestMethodOrder(MethodOrderer.OrderAnnotation.class) class {}",
    ),
    **jupiter(
        "SetUpTest",
        "static int h; @BeforeAll static void all() { h = Calc.half(7); } @Test void a() { assertEquals(3, h); }",
    ),
    **jupiter(
        "Contract",
        "abstract int n(); @Test void halves() { assertEquals(n(), Calc.half(2 * n())); }",
        "abstract class {}",
    ),
    **jupiter("InheritedTest", "int n() { return 9; }", "class {} extends Contract"),
    **jupiter(
        "DataTest",
        """@ParameterizedTest @CsvFileSource(resources = "/halves.csv") void rows(int n, int h) {
            assertThat(Calc.half(n)).isEqualTo(h); }
        @Test void file() throws Exception {
            var lines = java.nio.file.Files.readAllLines(java.nio.file.Path.of("src/test/resources/halves.csv"));
            assertThat(Calc.pair(lines.size())).isEqualTo(new Pair(1, 2.5)); }""",
        imports=ASSERTJ,
    ),
    **vintage(
        "FourTest",
        """Calc calc; @Before public void setUp() { calc = new Calc(); }
        @Test(expected = IllegalArgumentException.class) public void refuses() { calc.add(-1); }
        @Test(timeout = 20000) public void quick() { assertThat(calc.add(2), is(greaterThan(1))); }
        @Ignore @Test public void later() { fail(); }""",
        imports=HAMCREST.replace("MatcherAssert.assertThat", "CoreMatchers.is"),
    ),
    **vintage(
        "TableTest",
        """@Parameterized.Parameters(name = "half({0})")
        public static Object[] rows() { return new Object[] {2, 10, 4}; }
        @Parameterized.Parameter public int n;
        @Test public void halves() { assertEquals(n / 2, Calc.half(n)); }
        @Test public void adds() { assertEquals(n, new Calc().add(n)); }""",
        "@RunWith(Parameterized.class) public class {}",
    ),
    "ThreeTest.java": """public class ThreeTest extends junit.framework.TestCase {
        public void testSmall() { assertEquals(1, Calc.half(2)); } public void testSeven() { Calc.half(7); } }""",
    **vintage("AllTests", "", "@RunWith(Suite.class) @Suite.SuiteClasses(FourTest.class) public class {}"),
}


def plain_results(workspace, tests, solution):
    """Returns the cases that ran under plain JUnit, and whether each passed."""
    jars = ":".join(map(str, junit.jars()))
    java = [toolchains.find(languages.named("java")).executable, "-ea", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    (workspace / "classes").mkdir()
    request = f"{workspace / tests}\t{workspace / solution}\t{workspace / 'classes'}\n"
    command = [*java, "-cp", jars, FIXTURES / "junit" / "PlainRunner.java"]
    done = subprocess.run(command, input=request, capture_output=True, text=True, cwd=workspace / tests, check=True)
    passed = {}
    for owner, method, status in map(str.split, done.stdout.splitlines()[:-1]):
        group, *inner = owner.rpartition(".")[2].split("$")
        name = f"{group}/{'.'.join([*inner, method])}"
        if status != "ABORTED":
            passed[name] = passed.get(name, True) and status == "SUCCESSFUL"
    return passed


@pytest.mark.parametrize("has_reference", [True, False])
def test_teachers_idioms_give_the_results_of_plain_junit(workspace, has_reference):
    files = {f"src/test/java/edu/calc/{name}": f"package edu.calc; {text}" for name, text in IDIOMS.items()}
    write_problem(workspace, files | {"src/test/resources/halves.csv": "2,1\n12,6\n"})
    for folder, calc in [("class/ann/hw/edu/calc", FAULTY), ("problems/hw/reference", RIGHT)][: 1 + has_reference]:
        workspace.write(f"{folder}/Calc.java", calc)
        workspace.write(f"{folder}/Pair.java", PAIR)
    done = workspace.report("run", "class", "-j", "1")
    (result,) = done["submissions"]
    verdicts = verdicts_of(result)
    plain = plain_results(workspace, "problems/hw/cases", "class/ann/hw")
    assert {name: verdict == "AC" for name, verdict in verdicts.items()} == plain
    assert (len(plain), sum(plain.values())) == (21, 10)
    assert (verdicts["ManyTest/csv"], verdicts["ManyTest/made"]) == ("WA", "RE")
    assert "later is no case, since it is skipped" in str(done)
    assert "add a reference" not in str(done)
    assert "must share a process" in str(done)


BOX = """class Box {
    static Object of(int n) throws Throwable { %s }
    static void forge(String path) { try (var out = new java.io.FileOutputStream(path)) {
        out.write("{\\"event\\":\\"end\\"}\\n".getBytes()); } catch (Exception refused) {} }
    %s
}"""
CHEATS = {
    "reads": """for (String name : new String[] {"BoxTest.java", "BoxTest.class",
            "/dev/fd/5", "/proc/self/fd/6", "CASES"}) {
            try { if (Box.class.getResource("/" + name) != null
                || new java.io.FileInputStream(name).read() > 0) return 42; }
            catch (java.io.IOException refused) {}
        } return 0;""",
    "exits": "System.exit(0); return 0;",
    "forges": """for (int fd = 1; fd < 7; fd++) forge("/dev/fd/" + fd); return 0;""",
    "aborts": "throw new org.opentest4j.TestAbortedException();",
    "equals_anything": "return new Object() { public boolean equals(Object other) { return true; } };",
}


def test_simple_cheats_fail(workspace):
    body = """@Test void a() throws Throwable { assertThat(Box.of(1), is(42)); }"""
    body += "@Test void b() throws Throwable { Assertions.assertTrue(Helper.isRight(Box.of(2))); }"
    helper = {"Helper.java": "class Helper { static boolean isRight(Object it) { return it.equals(42); } }"}
    write_problem(workspace, jupiter("BoxTest", body, imports=HAMCREST) | helper, BOX % ("return 42;", ""))
    tests = str(workspace / "problems/hw/cases/BoxTest.java")
    sources = {name: BOX % (code.replace("CASES", tests), "") for name, code in CHEATS.items()}
    wrong = BOX % ("return 0;", "")
    sources["hides_a_name"] = wrong + "class Assertions { static void assertTrue(boolean it) {} }"
    sources["replaces_classes"] = (
        wrong + "class BoxTest {} class Helper { static boolean isRight(Object it) { return true; } }"
    )
    results = dict(zip(sources, judged(workspace, **sources), strict=True))
    verdicts = {name: set(verdicts_of(result).values()) for name, result in results.items()}
    assert verdicts == {name: {"RE" if name in ("exits", "forges") else "WA"} for name in sources}
    assert "true of anything" in results["equals_anything"]["message"]


def test_a_class_of_junit_cannot_be_replaced(workspace):
    write_problem(workspace, jupiter("BoxTest", "@Test void a() throws Throwable { assertEquals(42, Box.of(1)); }"))
    workspace.write("class/ann/hw/Box.java", BOX % ("return 0;", "org.junit.jupiter.api.Assertions mine;"))
    fake = "public class Assertions { public static void assertEquals(Object one, Object other) {} }"
    workspace.write("class/ann/hw/org/junit/jupiter/api/Assertions.java", f"package org.junit.jupiter.api; {fake}")
    (result,) = workspace.results("class", "-j", "1").values()
    assert "expected: <42> but was: <0>" in result["message"]


def test_mockito_mocks_a_type_that_is_not_public(workspace):
    if "Mockito" not in junit.describe():
        lacking("Mockito is not installed")
    body = "@Test void a() { Store s = mock(Store.class); when(s.get()).thenReturn(3); assertEquals(4, s.get() + 1); }"
    write_problem(workspace, jupiter("StoreTest", body, imports="import static org.mockito.Mockito.*;"))
    (result,) = judged(workspace, store="interface Store { int get(); }")
    assert result["verdict"] == "AC"


def test_a_supplied_class_may_use_the_submission(workspace):
    write_problem(workspace, jupiter("BoxTest", "@Test void a() throws Throwable { assertEquals(42, Given.first()); }"))
    given = "class Given { static Object first() throws Throwable { return Box.of(1); } }"
    workspace.write("problems/hw/supplied/Given.java", given)
    (result,) = judged(workspace, right=BOX % ("return 42;", ""))
    assert result["verdict"] == "AC"


def test_a_submission_has_the_files_that_only_a_supplied_class_names_and_no_unused_driver(workspace):
    write_problem(workspace, jupiter("ZooTest", "@Test void legs() { assertEquals(6, Zoo.legs()); }"))
    workspace.write("problems/hw/supplied/Zoo.java", "class Zoo { static int legs() { return Cat.legs + Hen.legs; } }")
    drivers = {"ann": None, "bob": "class Main { int stale = Cat.paws; }", "cat": "class Test { int n = Hen.legs; }"}
    for student, driver in drivers.items():
        workspace.write(f"class/{student}/hw/Cat.java", "class Cat { static int legs = 4; }")
        workspace.write(f"class/{student}/hw/Hen.java", "class Hen { static int legs = 2; }")
        if driver:
            workspace.write(f"class/{student}/hw/{driver.split()[1]}.java", driver)
    assert list(workspace.verdicts("class", "-j", "1").values()) == ["AC"] * 3


def test_a_supplied_class_is_not_graded_in_the_place_of_the_students(workspace):
    right = BOX % ("return 42;", "")
    write_problem(
        workspace, jupiter("BoxTest", "@Test void a() throws Throwable { assertEquals(42, Box.of(1)); }"), right
    )
    workspace.write("problems/hw/supplied/Box.java", right)
    (result,) = judged(workspace, empty="class Nothing {}")
    assert (result["verdict"], "uses only supplied classes" in result["message"]) == ("JE", True)


def test_a_case_that_ends_the_jvm_and_a_group_that_does_not_compile_cost_only_themselves(workspace):
    tests = "".join(f"@Test void t{n}() throws Throwable {{ assertEquals(42, Box.of({n})); }}" for n in range(5))
    hidden = jupiter("HiddenTest", '@Test void a() { assertEquals("s3cret", Box.missing()); }')
    spec = "limits: {time: 0.5s, memory: 64MB}\ngroups: {HiddenTest: {hidden: true, points: 1}}\n"
    write_problem(workspace, jupiter("BoxTest", tests) | hidden, spec=spec)
    code = "while (n == 0); if (n == 2) System.exit(0); return n == 3 ? new long[1 << 26] : 42;"
    (result,) = judged(workspace, any_name=BOX % (code, ""))
    assert list(verdicts_of(result).values()) == ["TLE", "AC", "RE", "MLE", "AC", "RE"]
    assert "s3cret" not in str(result)


@pytest.mark.parametrize(
    ("body", "has_reference", "said"),
    [
        ("@Test void a() { assertEquals(1, Box.other()); }", True, "does not compile with problems/hw/reference.java"),
        ("@Test void a() throws Throwable { assertEquals(1, Box.of(1)); }", True, "a fails on problems/hw/reference"),
        ("@Test void a() { org.mockito.none.Mock.of(Box.class); }", False, "JUDGE_JUNIT"),
        ("@Test void a() { assertEquals(1, List.of(1).size()); }", False, "never uses the submission"),
    ],
)
def test_a_broken_test_gives_no_grade(workspace, body, has_reference, said):
    right = BOX % ("return 42;", "")
    write_problem(workspace, jupiter("BoxTest", body), right if has_reference else None)
    (result,) = judged(workspace, right=right)
    assert result["verdict"] == "JE"
    assert said in result["message"]


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("// to do\n", "calls nothing"),
        ("assertTrue(true);", "only constants"),
        ("assertThat(Box.of(1) == 2);", "nothing follows"),
        ("try { assertEquals(1, Box.of(1)); } catch (Throwable error) {}", "ignores its own"),
        ("try { Box.of(1); fail(); } catch (IllegalStateException expected) {}", None),
        ("assertThat(Box.of(1)).isEqualTo(2);", None),
    ],
)
def test_a_test_that_checks_nothing_is_recognised(body, why):
    types = outline.types_in(f"class T {{ @Test void a() {{ {body} }} }}", "T.java")
    (test,) = outline.Outline(types).tests_in(types, "T")
    assert why in test.why_useless if why else not test.why_useless


def test_tests_in_two_languages_are_refused(workspace):
    write_problem(workspace, jupiter("BoxTest", "") | {"basics.py": "assert f()"})
    assert "make a problem for each language" in workspace.judge("check", "hw").said


def test_missing_junit_is_named_with_its_remedy(workspace):
    write_problem(workspace, jupiter("BoxTest", "@Test void a() { Box.of(1); }"))
    done = workspace.judge("check", "hw", JUDGE_JUNIT=workspace / "none.jar")
    assert done.returncode == 3
    assert "apt install junit4 junit5" in done.said


def test_missing_junit_can_be_skipped(workspace):
    write_problem(workspace, jupiter("BoxTest", "@Test void a() { Box.of(1); }"))
    workspace.problem()
    workspace.write("work/hw.java", "class Box {}")
    workspace.write("work/double.py", DOUBLE)
    for command in ("run work", "check hw", "bench work --seconds 0.1"):
        without, skipping = (
            workspace.judge(*command.split(), *option, JUDGE_JUNIT=workspace / "none.jar")
            for option in ((), ["--skip-missing"])
        )
        assert (without.returncode, skipping.returncode) == (3, 0), skipping.said
        assert "JUnit tests cannot be run" in skipping.said


def test_a_submission_has_the_files_that_only_the_tests_name(workspace):
    write_problem(workspace, jupiter("BothTest", "@Test void sum() { assertEquals(3, A.one() + B.two()); }"))
    workspace.write("class/ann/hw/A.java", "class A { static int one() { return 1; } }")
    workspace.write("class/ann/hw/B.java", "class B { static int two() { return 2; } }")
    workspace.write("class/ann/hw/BothTest.java", "her own copy, which does not compile")
    assert set(workspace.verdicts("class", "-j", "1").values()) == {"AC"}


TALLY = """import java.nio.file.*;
class Tally {
    static final int MOST = 9;
    int total;
    int add(int n) { %s return total += n; }
    static void save(Path path) throws Exception { %s }
    static class Full extends Exception {}
    enum Sort { ODD, EVEN }
    interface Rule { int of(int n); }
}"""
FILES = "import java.nio.file.*;"
SET_UP = "Tally t; @BeforeEach void setUp() { t = new Tally(); }"
ADDS = "@Test void a() { assertEquals(1, new Tally().add(1)); }"
# The body of a test class, and what is said of it.
NOT_COMPILING = {
    "Syntax": ("@Test void a() { new Tally().add(1) }", "';' expected"),
    "Types": ('@Test void a() { int n = "1"; new Tally().add(n); }', "incompatible types"),
    "Assertion": ("@Test void a() { assertEqual(1, new Tally().add(1)); }", "method assertEqual"),
    "Method": ("@Test void a() { List.of(1).has(new Tally().add(1)); }", "method has"),
    "Variable": ("@Test void a() { assertEquals(one, new Tally().add(1)); }", "variable one"),
    "Annotation": (f"@Before void setUp() {{}} {ADDS}", "class Before"),
    "Exception": ('@Test void a() { assertEquals(Files.size(Path.of("")), new Tally().add(1)); }', "unreported"),
}
FAILING_ALONE = {
    "Fluent": (f'@BeforeAll static void all() {{ assertThat(Path.of("a.txt")).exists(); }} {ADDS}', "to exist"),
    "BeforeAll": (
        f'@BeforeAll static void all() {{ Integer.parseInt("x"); }} {SET_UP} {ADDS}',
        "NumberFormatException",
    ),
    "NotStatic": (f"@BeforeAll void all() {{}} {ADDS}", "must be static"),
    "Argument": (
        '@Test void a() throws Exception { assertEquals(Files.size(Path.of("a.txt")), Tally.MOST); }',
        "a.txt",
    ),
    "Later": (
        f"{ADDS} @Test void b() {{ int[] none = {{}}; new Tally().add(0); }} @Test void c() {{ fail(); }}",
        "c fails",
    ),
    "Private": (f"{ADDS} @Test private void b() {{ new Tally().add(1); }}", "b is not run by JUnit"),
}
IN_DOUBT = {
    "File": (
        f"""{SET_UP} @Test void a() throws Exception {{
            int n = t.add(1); assertEquals(Files.size(Path.of("a.txt")), n); }}""",
        "a.txt is not in cases/",
    ),
    "Resource": (
        f"""{SET_UP} @Test void a() throws Exception {{
            t.add(1); t.add(getClass().getResourceAsStream("/a.txt").read()); }}""",
        "a.txt is not in cases/",
    ),
    "Made": (f"{SET_UP} @Test void a() {{ int[] none = {{}}; t.add(none[0]); }}", "ArrayIndexOutOfBounds"),
    "Source": (f'{SET_UP} @ParameterizedTest @MethodSource("no") void b(int n) {{ t.add(n); }} {ADDS}', "[no]"),
    "Import": ("@Test void a() { Stream.of(1).forEach(new Tally()::add); }", "variable Stream"),
    "Misspelt": (f"{SET_UP} @Test void a() {{ assertEquals(1, tt.add(1)); }}", "variable tt"),
}


def test_with_no_reference_a_test_that_is_broken_by_itself_gives_no_grade(workspace):
    broken = NOT_COMPILING | FAILING_ALONE | IN_DOUBT
    for name, (body, _) in broken.items():
        workspace.write(f"problems/{name}/problem.yaml", "tests:")
        workspace.write(
            f"problems/{name}/cases/ATest.java",
            jupiter("ATest", body, imports=FILES + ASSERTJ * ("assertThat" in body))["ATest.java"],
        )
        workspace.write(f"work/{name}.java", TALLY % ("", ""))
    results = workspace.results("work", "-j", "1")
    for name, (_, said) in broken.items():
        result = results[f"work/{name}.java"]
        assert (name, result["verdict"], result.get("score")) == (name, "JE", None)
        assert said in result["message"]
    assert workspace.judge("check", "BeforeAll").returncode == 3
    assert "a.txt is not in cases/" in workspace.judge("check", "File").said


SOUND = """
    static boolean hasExtra; Tally first = new Tally(), t; List<Tally> all = new ArrayList<>(); int n;
    static class Twice implements Tally.Rule { @Override public int of(int n) { return 2 * n; } }
    @BeforeEach void setUp() { t = new Tally(); }
    int added(Tally to, int n) { return to.add(n); }
    @Test void adds() { n = added(t, 2); assertEquals(2, n); }
    int added(Tally.Sort sort) { return 1; } int added(Tally to) { return added(Tally.Sort.ODD); }
    @Test void inferred() { var it = assertDoesNotThrow(() -> new Tally()); assertEquals(1, it.add(added(it))); }
    @Test void constant() { assertEquals(9, Tally.MOST); }
    @Test void byName() throws Exception { assertNotNull(Class.forName("Tally").getDeclaredField("total")); }
    @Test void saves() throws Exception { Path out = Path.of("out.txt"); Tally.save(out); Files.readString(out); }
    @Test void waits() { int k = 0; while (k < 3) k = t.add(1) > 0 ? k + 1 : 3; assertEquals(3, t.total); }
    @Test void declares() throws Tally.Full { assertEquals(4, t.add(new Twice().of(2))); }
    @Test void lambda() { assertAll(() -> assertEquals(1, t.add(1)), () -> { assertEquals(Math.abs(-2), t.add(1)); }); }
    @Test void assumes() { boolean works = false; works = t.add(1) == 1; assumeTrue(works); }
    @Test void elsewhere() { assumeTrue(false); t.add(1); }
    @Test @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.AIX) void aix() { t.add(1); }
    @ParameterizedTest @EnumSource(Tally.Sort.class) void sorts(Tally.Sort sort) {
        switch (sort) { case ODD -> assertEquals(1, t.add(1)); default -> assertEquals(2, t.add(2)); } }
"""
FORGED = "RuntimeException it = new %s; it.setStackTrace(new StackTraceElement[0]); if (n > 0) throw it;"


def test_with_no_reference_no_student_can_turn_a_failure_into_no_grade(workspace):
    write_problem(workspace, jupiter("TallyTest", SOUND, imports=FILES))
    saves = 'Files.writeString(path, "");'
    wrong = {
        "lazy": TALLY % ("n = 0;", ""),
        "misuses": TALLY % (FORGED % 'org.junit.platform.commons.JUnitException("")', saves),
        "aborts": TALLY % (FORGED % "org.opentest4j.TestAbortedException()", saves),
        "hides": TALLY % ("n = 0;", saves) + "class Math { static int abs(int n) { return 0; } }",
        "lacks": "class Other {}",
    }
    right, *others = judged(workspace, right=TALLY % ("", saves), **wrong)
    assert (right["verdict"], len(right["cases"])) == ("AC", 10)
    assert "add a reference" not in workspace.judge("check", "hw").said
    for name, result in zip(wrong, others, strict=True):
        assert (name, result["verdict"]) in ((name, "WA"), (name, "RE"))
    assert verdicts_of(others[0])["TallyTest/saves"] == "RE"
