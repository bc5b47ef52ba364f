package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest {
  private Sandbox sandbox;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    sandbox = new Sandbox(folder);
  }

  @Test
  void aFailureShowsItsPlaceSourceDifferenceAndOutput() {
    sandbox.write(
        "a.spec.luau",
        LEST
            + """
            local function order(price) return { customer = "a customer with a long name", lines = { { price = { net = { cents = price } } } } } end
            it("totals", function()
            \tprint("working")
            \texpect(order(5)).toEqual(order(6))
            end)
            """);
    assertThat(sandbox.run().exits(1).out())
        .containsSubsequence(
            "Failures:",
            "✗ a.spec.luau › totals",
            "a.spec.luau:4",
            "First difference at value.lines[1].price.net.cents: expected 6, received 5",
            "-",
            "cents = 6,",
            "+",
            "cents = 5,",
            "> 4 │   expect(order(5))",
            "Printed:",
            "working",
            "1 failed");
  }

  @Test
  void aLargeGreenRunIsAFewLines() {
    IntStream.range(0, 50)
        .forEach(spec -> sandbox.write(spec + ".spec.luau", LEST + "it('t', function() end)"));
    assertThat(sandbox.run().exits(0).out().lines())
        .hasSizeLessThan(10)
        .contains("Tests:       50 passed, 50 total");
  }

  @Test
  void usersTextStaysTextInEveryReport() throws Exception {
    sandbox
        .write("<b>.luau", "return '</table><script>alert(1)</script>'")
        .write(
            "a.spec.luau",
            LEST
                + "require('./<b>') it('\\27[2J<&\"\\n::x,y', function() print('\\0]]>') error('100%\\n::error::z\\xEF\\xBF\\xBF', 0) end)");
    Outcome outcome =
        sandbox
            .run(
                "--report",
                "junit=out/r.xml",
                "--report",
                "github=g.txt",
                "--report",
                "html=c.html")
            .exits(1);
    assertThat(outcome.out()).doesNotContain("\u001B", "\0");
    var xml =
        javax.xml.parsers.DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(sandbox.root().resolve("out/r.xml").toFile());
    assertThat(
            xml.getElementsByTagName("testcase")
                .item(0)
                .getAttributes()
                .getNamedItem("name")
                .getNodeValue())
        .isEqualTo("\uFFFD[2J<&\"\n::x,y");
    assertThat(sandbox.read("g.txt").lines())
        .hasSize(2)
        .first()
        .asString()
        .startsWith(
            "::error file=a.spec.luau,line=1,title=␛[2J<&\"%0A%3A%3Ax%2Cy::100%25%0A::error::z");
    assertThat(sandbox.read("c.html"))
        .contains("&lt;script&gt;", "&lt;b&gt;.luau")
        .doesNotContain("<script>alert", "<b>.luau");
  }

  @Test
  void aBrowserShowsTheCoveragePageAsSource() {
    sandbox
        .write(
            "m.luau", "return function(n)\n\tif n < 0 then\n\t\treturn '<img src=x>'\n\tend\nend")
        .write("a.spec.luau", LEST + "it('t', function() require('./m')(1) end)");
    assertThat(sandbox.run("--coverage-format", "html").exits(0).out())
        .contains("m.luau missed: 3");
    assertThat(sandbox.browse(sandbox.root().resolve("coverage/index.html").toUri().toString()))
        .contains(
            "<b>66.7%</b>",
            "<tr class=\"missed\"><td>3</td><td>0×</td><td>\t\treturn '&lt;img src=x&gt;'")
        .doesNotContain("<img");
  }

  @Test
  void aStoredTableIsExpandedOnlyInItsDiff() {
    sandbox
        .write(
            "__snapshots__/a.spec.luau.snap",
            "lest snapshot v1\n\nt 1 1\n{ a = \"x, { y\", b = { 1, 2 } }\n")
        .write("__snapshots__/gone.spec.luau.snap", "lest snapshot v1\n");
    sandbox.write(
        "a.spec.luau",
        LEST + "it('t', function() expect({ a = 'x, { y', b = { 1, 3 } }).toMatchSnapshot() end)");
    assertThat(sandbox.run().exits(1).out())
        .containsSubsequence(
            "  a = \"x, { y\",\n", "-     2,\n", "+     3,\n", "gone.spec.luau.snap has no spec");
  }

  @Test
  void badConfigNamesTheLineAndTheNearestKey() {
    sandbox
        .write("a.spec.luau", LEST + "it('t', function() end)")
        .write("lest.toml", "\uFEFF[suites.unit]\r\ninclde = ['*.luau']\r\n");
    assertThat(sandbox.run().exits(2).err())
        .contains("lest.toml:1: suites.unit.include", "\"inclde\" on line 2");
    sandbox.write("troupe.toml", "[settings]\ntimeout = 1\nwokers = 2");
    assertThat(sandbox.run().exits(0).err())
        .contains("troupe.toml:3: settings.wokers is not a known key; did you mean \"workers\"?");
    assertThat(sandbox.run("--fitler", "x").exits(2).err()).contains("did you mean \"--filter\"?");
  }

  @Test
  void aMessageThatOnlyLooksLikeAPlaceIsNotTakenForOne() {
    sandbox.write("a.spec.luau", LEST + "it('t', function() error('\\0 in x.luau:3', 0) end)");
    assertThat(sandbox.run("--reporter", "github").exits(1).out()).contains("file=a.spec.luau,");
  }

  @Test
  void aSnapshotFileThatCouldNotBeReadBackIsNotWritten() {
    sandbox
        .write(
            "a.spec.luau",
            LEST + "it('t', function() expect(string.rep('x', 2 ^ 26)).toMatchSnapshot() end)")
        .write("troupe.toml", "settings.timeout_ms = 600000");
    Outcome outcome = sandbox.run().exits(2);
    assertThat(outcome.err()).contains("would pass the limit");
    assertThat(outcome.out()).doesNotContain("written");
    assertThat(sandbox.root().resolve("__snapshots__")).doesNotExist();
  }

  @Test
  void junitFailsARunWhoseTestsAllPassButWhichFallsShort() {
    sandbox
        .write("m.luau", "return function()\n\treturn 1\nend")
        .write("a.spec.luau", LEST + "require('./m') it.only('t', function() end)");
    assertThat(sandbox.run("--reporter", "junit", "--min", "100", "--forbid-only").exits(1).out())
        .contains(
            "<testsuites name=\"lest\" tests=\"3\" failures=\"2\"",
            "<failure message=\"coverage is 50.00%",
            "<failure message=\"a test is focused");
  }

  @Test
  void anOldReportDoesNotOutliveARunThatCouldNotStart() {
    sandbox
        .write("r.xml", "green")
        .write("troupe.toml", "[")
        .run("--report", "junit=r.xml")
        .exits(2);
    assertThat(sandbox.read("r.xml")).isEmpty();
  }
}
