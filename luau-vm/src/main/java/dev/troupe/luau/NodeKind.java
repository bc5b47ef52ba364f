package dev.troupe.luau;

/**
 * What a node of a {@link SyntaxTree} is. Each comment lists its children, then its {@link
 * SyntaxTree#text text}. The order is that of {@code Kind} in {@code syntax_tree.cpp}.
 */
public enum NodeKind {
  /** Statements. Also the whole file, and {@code do ... end}. */
  BLOCK,
  /** Condition, block, and perhaps an {@code IF} for {@code elseif} or a block for {@code else}. */
  IF,
  /** Condition, block. */
  WHILE,
  /** Block, condition. */
  REPEAT,
  /** Binding, from, to, perhaps a step, block. */
  FOR,
  /** Bindings, values, block. */
  FOR_IN,
  BREAK,
  CONTINUE,
  /** Values. */
  RETURN,
  /** The call. */
  CALL_STATEMENT,
  /** Bindings, values: {@code local a, b = 1, 2}. */
  DECLARATION,
  /** Targets, which are {@link SyntaxTree#isAssigned assigned}, then values. */
  ASSIGNMENT,
  /** Target, value. The text is the operator, less its equals sign. */
  COMPOUND_ASSIGNMENT,
  /** Target, function: {@code function a.b() end}. */
  FUNCTION_STATEMENT,
  /** Binding, function. */
  LOCAL_FUNCTION,
  /** A type alias or type function. Types never run, so nothing in them has a node. */
  TYPE,
  /** Where a local, parameter or loop variable is declared. The text is its name. */
  BINDING,
  NIL,
  TRUE,
  FALSE,
  NUMBER,
  /** The text is its value, with escapes decoded. Also the key in <code>{key = 1}</code>. */
  STRING,
  /** The expressions in its holes. The text is the rest, with <code>{}</code> for each hole. */
  INTERPOLATION,
  VARARGS,
  /** A use of a {@link SyntaxTree#binding binding}. The text is its name. */
  LOCAL,
  /** The text is its name. */
  GLOBAL,
  /** The object of {@code object.name}. The text is the name. */
  MEMBER,
  /** The object of {@code object:name}. The text is the name. */
  METHOD,
  /** Object, key. */
  INDEX,
  /** Callee, arguments. */
  CALL,
  /** Bindings, starting with a method's {@code self}, then the block. */
  FUNCTION,
  /** Items. */
  TABLE,
  /** Perhaps a key, then the value. */
  ITEM,
  /** Operand. The text is the operator. */
  UNARY,
  /** Left, right. The text is the operator. */
  BINARY,
  /** Condition, value if true, value if false. */
  IF_EXPRESSION,
  /** The expression in the parentheses. */
  GROUP,
  /** The expression of {@code x :: T} or {@code f<<T>>}. */
  CAST,
  /** Whatever the parser recovered of something that it could not read. */
  ERROR
}
