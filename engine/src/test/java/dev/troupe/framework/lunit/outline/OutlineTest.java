package dev.troupe.framework.lunit.outline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.source.typescript.ImportGraph;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class OutlineTest {
  private static final String FILE =
      """
      import { Decorators as D, Test } from "@rbxts/lunit";
      // @Test inAComment() {}
      /** The shop. */
      @D.Tag("Studio", 'ui')
      export default class Shop<T extends { id: string }> {
        private text = `@Test ${{ a: "}" }.a} class Fake {`;

        /**
         * Adds up
         * prices.
         * @param a first
         */
        @Test
        @D.Each([
          [1, "a, b"],
          [[2, 3], f(4, 5)],
        ] as const)
        public async adds(a: unknown) {
          class Inner { @Test nested() {} }
          const view = <label>it's here</label>;
        }

        @Test @DisplayName("caf\\u00e9") @Skip(true) @Only
        "quoted name"() {}

        @Test @Skip(isLune()) last() {}
        @BeforeEach reset() {}
      }
      """;

  private static List<String> namesIn(String text) {
    return Outline.of(text).classes().stream()
        .flatMap(
            owner ->
                owner.tests().stream()
                    .map(test -> owner.header().name() + "." + test.header().name()))
        .toList();
  }

  @Test
  void readsClassesTestsAndRows() {
    Outline outline = Outline.of(FILE);
    assertThat(namesIn(FILE)).containsExactly("Shop.adds", "Shop.quoted name", "Shop.last");
    assertThat(ImportGraph.importsOf(FILE)).containsExactly("@rbxts/lunit");
    assertThat(outline.conclusive()).isTrue();
    Outline.TestClass shop = outline.classes().getFirst();
    assertThat(shop.header())
        .isEqualTo(
            new Outline.Header(
                "Shop", 4, 5, null, "The shop.", List.of("Studio", "ui"), false, false));
    assertThat(shop.tests())
        .extracting(Outline.Method::header)
        .containsExactly(
            new Outline.Header("adds", 13, 18, null, "Adds up prices.", List.of(), false, false),
            new Outline.Header("quoted name", 23, 24, "café", null, List.of(), true, true),
            new Outline.Header("last", 26, 26, null, null, List.of(), false, false));
    assertThat(shop.tests().getFirst().rows())
        .containsExactly(new Outline.Row("1, a, b", 15), new Outline.Row("[2, 3], f(4, 5)", 16));
    assertThat(Outline.of("\uFEFF" + FILE.replace("\n", "\r\n")).classes().getFirst().tests())
        .isEqualTo(shop.tests());
  }

  @Test
  void aLineMeansWhatIsDeclaredAtOrAboveIt() {
    Outline outline = Outline.of(FILE);
    assertThat(outline.namesAt(1)).isEmpty();
    assertThat(outline.namesAt(6)).containsExactly("Shop");
    assertThat(outline.namesAt(13)).containsExactly("Shop", "adds");
    assertThat(outline.namesAt(16)).containsExactly("Shop", "adds", "[2]");
    assertThat(outline.namesAt(20)).containsExactly("Shop", "adds");
  }

  @Test
  void aHalfTypedMethodHidesNoOther() {
    for (String half :
        List.of(
            "a() { if (x) {",
            "a() { } } }",
            "a() { f(\"open",
            "@Tag(\"x\"\na() {}",
            "a() { `${x")) {
      assertThat(
              namesIn("class A {\n@Test " + half + "\n@Test b() {}\n}\nclass B {\n@Test c() {}\n}"))
          .as(half)
          .containsExactly("A.a", "A.b", "B.c");
    }
  }

  @Test
  void whatOnlyLoadingCanTellIsNotConclusive() {
    for (String text :
        List.of(
            "class A extends B { @Test a() {} }",
            "class A { @Test @Tag(NAME) a() {} }",
            "class A { @Test @Custom a() {} }",
            "class A { @Test @DisplayName(`${x}`) a() {} }",
            "class A { @Test a() {} @Test [NAME]() {} }",
            "export = makeSuite();")) {
      assertThat(Outline.of(text).conclusive()).as(text).isFalse();
    }
  }

  @Property(tries = 500, seed = "1")
  void cuttingOutAnyStretchKeepsEveryLineInTheFile(
      @ForAll @IntRange(max = 600) int start, @ForAll @IntRange(max = 600) int length) {
    String text =
        new StringBuilder(FILE).delete(Math.min(start, FILE.length()), start + length).toString();
    assertThat(Outline.of(text).classes().stream().flatMap(owner -> owner.methods().stream()))
        .allMatch(
            method ->
                method.header().firstLine() >= 1 && method.header().line() <= text.lines().count());
  }

  @Test
  void assertionsArePairedOnlyIfBothSidesAgree() {
    String source = "x;\n// Assert.fail()\nAssert.equal(\n1, 2);\nAssert.true(a);\nthrow 1;";
    assertThat(
            AssertionLines.between(
                "Assert:equal(1, 2)\nAssert[\"true\"](Assert, a)\nerror(1)", source))
        .containsExactly(1, 3, 2, 5, 3, 6);
    assertThat(AssertionLines.between("Assert[\"true\"](Assert, a)\nAssert:equal(1, 2)", source))
        .isEmpty();
  }
}
