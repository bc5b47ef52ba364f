package dev.troupe.framework.lunit.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.troupe.input.Spelling;
import dev.troupe.model.block.Backend;
import dev.troupe.model.result.BlockResult;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code troupe lunit --json} prints. A field with no value is left out. */
record JsonSummary(
    Backend via,
    boolean cancelled,
    List<MethodResult> tests,
    @Nullable String error,
    int slowLeftOut,
    @Nullable BlockTally tally) {

  String text(Path root) {
    var indenter = new DefaultIndenter("  ", "\n");
    var separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("");
    var text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      json.setPrettyPrinter(
          new DefaultPrettyPrinter(separators)
              .withArrayIndenter(indenter)
              .withObjectIndenter(indenter));
      write(json, root);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text + "\n";
  }

  private void write(JsonGenerator json, Path root) throws IOException {
    json.writeStartObject();
    json.writeStringField("via", via.toString());
    json.writeBooleanField("cancelled", cancelled);
    json.writeArrayFieldStart("tests");
    for (MethodResult test : tests) {
      json.writeStartObject();
      json.writeStringField("file", root.resolve(test.file()).normalize().toString());
      json.writeStringField("className", test.className());
      json.writeStringField("methodName", test.methodName());
      optional(json, "displayName", test.displayName());
      json.writeStringField("status", Spelling.of(test.status()));
      optional(json, "message", test.message());
      optional(json, "elapsedMs", test.elapsedMs());
      optional(json, "location", test.location() == null ? null : test.location().toString());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeObjectFieldStart("counts");
    for (var status : MethodResult.Status.values()) {
      json.writeNumberField(
          Spelling.of(status), tests.stream().filter(test -> test.status() == status).count());
    }
    json.writeEndObject();
    optional(json, "error", error);
    optional(json, "slowLeftOut", slowLeftOut == 0 ? null : slowLeftOut);
    if (tally != null) {
      writeBlocks(json, tally);
    }
    json.writeEndObject();
  }

  private static void writeBlocks(JsonGenerator json, BlockTally tally) throws IOException {
    json.writeObjectFieldStart("lune");
    json.writeNumberField("blocks", tally.blocks().size());
    json.writeNumberField("workers", tally.workers());
    json.writeNumberField("wallSeconds", tally.wall().toMillis() / 1000.0);
    for (var outcome : BlockTally.Outcome.values()) {
      json.writeNumberField(outcome.word, tally.count(outcome));
    }
    json.writeFieldName("longest");
    writeBlock(json, tally.longest());
    json.writeArrayFieldStart("long");
    for (BlockResult block : tally.overLong()) {
      writeBlock(json, block);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeBlock(JsonGenerator json, BlockResult block) throws IOException {
    json.writeStartObject();
    json.writeStringField("label", BlockTally.labelOf(block));
    json.writeNumberField("seconds", Math.round(BlockTally.secondsOf(block) * 1000) / 1000.0);
    json.writeEndObject();
  }

  private static void optional(JsonGenerator json, String field, @Nullable Object value)
      throws IOException {
    if (value != null) {
      json.writeObjectField(field, value);
    }
  }
}
