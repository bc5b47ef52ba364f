package dev.troupe.luau;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SyntaxTreeTest {
  private static SyntaxTree parse(String source) {
    return SyntaxTree.parse(source.getBytes(UTF_8));
  }

  private static int[] all(SyntaxTree tree, NodeKind kind) {
    return IntStream.range(0, tree.size()).filter(node -> tree.is(node, kind)).toArray();
  }

  private static String outline(SyntaxTree tree, int node) {
    var text = new StringBuilder("(" + (tree.kind(node) + " " + tree.text(node)).strip());
    for (int it = tree.firstChild(node); it != SyntaxTree.NONE; it = tree.nextSibling(it)) {
      text.append(outline(tree, it));
    }
    return text + ")";
  }

  @Test
  void everyKindHasTheChildrenThatItsCommentLists() {
    var tree =
        parse(
            """
            type T = typeof(unseen)
            local a: T = {nil, k = true}
            local function f(...) return ... end
            function a:m() a[1] ..= `x{#a}y` end
            if false then a.b = (a :: T) elseif a then f() end
            while a do break end
            repeat continue until if a then 1 else 2 + 3
            for i = 1, 2 do end
            for k in g do end
            """);
    assertThat(tree.error()).isNull();
    assertThat(outline(tree, SyntaxTree.ROOT))
        .isEqualToIgnoringNewLines(
            """
            (BLOCK(TYPE)
            (DECLARATION(BINDING a)(TABLE(ITEM(NIL))(ITEM(STRING k)(TRUE))))
            (LOCAL_FUNCTION(BINDING f)(FUNCTION(BLOCK(RETURN(VARARGS)))))
            (FUNCTION_STATEMENT(METHOD m(LOCAL a))(FUNCTION(BINDING self)(BLOCK
            (COMPOUND_ASSIGNMENT ..(INDEX(LOCAL a)(NUMBER))(INTERPOLATION x{}y(UNARY #(LOCAL a)))))))
            (IF(FALSE)(BLOCK(ASSIGNMENT(MEMBER b(LOCAL a))(GROUP(CAST(LOCAL a)))))
            (IF(LOCAL a)(BLOCK(CALL_STATEMENT(CALL(LOCAL f))))))
            (WHILE(LOCAL a)(BLOCK(BREAK)))
            (REPEAT(BLOCK(CONTINUE))(IF_EXPRESSION(LOCAL a)(NUMBER)(BINARY +(NUMBER)(NUMBER))))
            (FOR(BINDING i)(NUMBER)(NUMBER)(BLOCK))
            (FOR_IN(BINDING k)(GLOBAL g)(BLOCK)))
            """);
  }

  @Test
  void positionsAreBytesAndLines() {
    var tree = parse("-- é\r\nx = [[a\r\nb]] .. '\\255'");
    int[] strings = all(tree, NodeKind.STRING);
    int first = strings[0];
    assertThat(List.of(tree.start(first), tree.end(first), tree.line(first), tree.endLine(first)))
        .containsExactly(11, 19, 2, 3);
    assertThat(tree.text(first)).isEqualTo("a\nb");
    assertThat(tree.bytes(strings[1])).containsExactly(255);
  }

  @Test
  void aLocalLeadsToItsOwnBinding() {
    var tree = parse("local z, a = 0, 'outer' do local a = a a = 2 end return a");
    int[] bindings = all(tree, NodeKind.BINDING);
    assertThat(IntStream.of(all(tree, NodeKind.LOCAL)).map(tree::binding))
        .containsExactly(bindings[1], bindings[2], bindings[1]);
    assertThat(IntStream.of(bindings).filter(tree::isAssigned)).containsExactly(bindings[2]);
    assertThat(tree.text(tree.initialValue(bindings[1]))).isEqualTo("outer");
  }

  @Test
  void aSyntaxErrorIsTheCompilersAndTheRestIsRecovered() {
    String source = "first()\nlocal = 1\nlast()";
    var tree = parse(source);
    var error = requireNonNull(tree.error());
    assertThat(error.line()).isEqualTo(2);
    assertThat(Chunk.compile(source.getBytes(UTF_8), false).syntaxError())
        .isEqualTo("2: " + error.message());
    assertThat(all(tree, NodeKind.CALL)).hasSize(2);
  }

  @Test
  void deepNestingIsAnErrorOnAnOrdinaryStack() throws Exception {
    int deep = 20_000;
    var sources =
        List.of(
            "x = " + "{".repeat(deep),
            "x = " + "(".repeat(deep),
            "x = " + "`{".repeat(deep),
            "x = " + "f(".repeat(deep),
            "x = " + "if a then ".repeat(deep),
            "x = " + "function() return ".repeat(deep),
            "local function f() ".repeat(deep),
            "for a in b do ".repeat(deep),
            "if a then " + "elseif a then ".repeat(deep),
            "type T = " + "{a: ".repeat(deep),
            "type T = " + "(".repeat(deep),
            "type T = " + "A<".repeat(deep),
            "x = " + "(".repeat(200) + "a" + ("+a".repeat(500) + ")").repeat(200));
    var parsing = new FutureTask<>(() -> sources.stream().map(SyntaxTreeTest::parse).toList());
    Thread.ofPlatform().stackSize(1 << 20).start(parsing);
    assertThat(parsing.get()).allMatch(tree -> tree.error() != null);
  }

  @Test
  void anyFragmentsGiveAWellFormedTree() {
    String[] pieces =
        "local a b = , . : ( ) { } ` ' [[ ]] -- \n function end if then for in do :: 1 é"
            .split(" ", -1);
    var random = new Random(3);
    for (int round = 0; round < 2000; round++) {
      var source = new StringBuilder();
      random.ints(14, 0, pieces.length).forEach(piece -> source.append(pieces[piece]).append(' '));
      var tree = parse(source.toString());
      int length = source.toString().getBytes(UTF_8).length;
      assertThat(IntStream.range(1, tree.size()))
          .as(source.toString())
          .allMatch(node -> tree.parent(node) < node)
          .allMatch(node -> tree.after(node) <= tree.after(tree.parent(node)))
          .allMatch(node -> tree.start(node) <= tree.end(node) && tree.end(node) <= length);
    }
  }
}
