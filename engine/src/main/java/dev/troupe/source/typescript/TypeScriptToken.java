package dev.troupe.source.typescript;

/**
 * A piece of TypeScript.
 *
 * @param text a string's value, a comment's content, or else the piece as written
 * @param column from 0
 */
public record TypeScriptToken(Kind kind, String text, int line, int column) {
  public enum Kind {
    /** A name, a keyword or a number. */
    WORD,
    STRING,
    /** The start of a template that has substitutions, whose tokens follow. */
    TEMPLATE,
    DOC,
    SIGN,
    END
  }

  public boolean is(String wordOrSign) {
    return (kind == Kind.WORD || kind == Kind.SIGN) && text.equals(wordOrSign);
  }

  /** 1 for an opening bracket of any shape, -1 for a closing one, and otherwise 0. */
  public int nesting() {
    return kind != Kind.SIGN ? 0 : "([{".contains(text) ? 1 : ")]}".contains(text) ? -1 : 0;
  }
}
