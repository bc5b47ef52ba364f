package dev.troupe.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes JSON values, one to a line, and prints them in batches. */
final class JsonLines {
  private static final JsonFactory FACTORY = new JsonFactory().setRootValueSeparator("");

  interface Fields {
    void write(JsonGenerator json) throws IOException;
  }

  private final StringWriter buffer = new StringWriter();
  private final Console console;
  private final JsonGenerator json;

  JsonLines(Console console) {
    this.console = console;
    try {
      json = FACTORY.createGenerator(buffer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void object(Fields fields) {
    try {
      json.writeStartObject();
      fields.write(json);
      json.writeEndObject();
      json.writeRaw('\n');
      json.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void flush() {
    console.print(buffer.toString());
    buffer.getBuffer().setLength(0);
  }

  static void writeTexts(JsonGenerator json, String field, List<String> texts) throws IOException {
    json.writeFieldName(field);
    json.writeArray(texts.toArray(new String[0]), 0, texts.size());
  }
}
