package dev.troupe.setup;

import dev.troupe.input.ToolError;
import dev.troupe.report.Console;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Asks questions at a terminal or, under {@code --yes}, answers each with its default. */
public final class Prompter {
  private static final int END_OF_TEXT = 4;
  private static final int ESCAPE = 27;
  private static final int DELETE = 127;

  private final Console console;
  private final @Nullable BlockingQueue<Integer> keys;

  /** With no {@code keys}, nothing is asked. A key of -1 cancels. */
  public Prompter(Console console, @Nullable BlockingQueue<Integer> keys) {
    this.console = console;
    this.keys = keys;
  }

  boolean isInteractive() {
    return keys != null;
  }

  boolean confirm(String question, boolean usual) {
    Function<String, @Nullable String> check =
        answer -> answer.matches("(?i)y|yes|n|no") ? null : "answer yes or no";
    return ask(question, usual ? "yes" : "no", check).matches("(?i)y|yes");
  }

  String choose(String question, List<String> choices) {
    String all = String.join(", ", choices);
    return ask(
        question + " (" + all + ")",
        choices.getFirst(),
        answer -> choices.contains(answer) ? null : "choose from " + all);
  }

  /** Asks until {@code complaint} has none about the answer. */
  String ask(String question, String usual, Function<String, @Nullable String> complaint) {
    while (keys != null) {
      console.print(
          console.paint(Console.Style.BOLD, question)
              + console.paint(Console.Style.DIM, " [" + usual + "] "));
      String typed = readLine(keys).strip();
      String problem = typed.isEmpty() ? null : complaint.apply(typed);
      if (problem == null) {
        return typed.isEmpty() ? usual : typed;
      }
      console.note(problem);
    }
    return usual;
  }

  private String readLine(BlockingQueue<Integer> source) {
    var line = new StringBuilder();
    try {
      for (int key = source.take(); key != '\n' && key != '\r'; key = source.take()) {
        if (key < 0 || key == END_OF_TEXT || key == ESCAPE) {
          throw new InterruptedException();
        } else if ((key == DELETE || key == '\b') && !line.isEmpty()) {
          line.setLength(line.length() - 1);
          console.print("\b \b");
        } else if (key >= ' ' && key != DELETE) {
          line.append((char) key);
          console.print(Character.toString(key));
        }
      }
    } catch (InterruptedException e) {
      throw new ToolError("cancelled; nothing was written", e);
    }
    console.print("\n");
    return line.toString();
  }
}
