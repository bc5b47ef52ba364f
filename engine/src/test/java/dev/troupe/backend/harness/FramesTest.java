package dev.troupe.backend.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FramesTest {
  private static final String MARK = "@troupe-0123456789abcdef";
  private static final List<String> PIECES =
      List.of("a", "\n", "\r\n", "é", "😀", "\"", "\\", "\0", "@", "@troupe-0123", "[\"pass\",1]");

  private record Heard(List<List<?>> messages, String text) {}

  @Test
  void messagesAndTextComeApartHoweverTheyAreMixedAndSplit() throws IOException {
    var random = new Random(5);
    for (int round = 0; round < 300; round++) {
      var stream = new ByteArrayOutputStream();
      var messages = new ArrayList<List<?>>();
      var text = new StringBuilder();
      for (int part = random.nextInt(8); part > 0; part--) {
        String noise = anyText(random);
        text.append(noise);
        messages.add(
            List.of("fail", random.nextDouble(), true, Map.of("message", anyText(random))));
        stream.writeBytes((noise + MARK).getBytes(UTF_8));
        stream.writeBytes(Json.write(messages.getLast()));
        stream.write('\n');
      }

      assertThat(hear(stream.toByteArray(), 1 + random.nextInt(40)))
          .isEqualTo(new Heard(messages, text.toString()));
    }
  }

  @Test
  void aLongLineIsCutBetweenCharacters() throws IOException {
    String line = "a" + "😀".repeat(100_000);

    assertThat(hear(line.getBytes(UTF_8), 5000).text()).isEqualTo(line);
  }

  @Test
  void aMessageThatIsCutShortIsNeverHeard() throws IOException {
    assertThat(hear((MARK + "[\"pass\",1]").getBytes(UTF_8), 9).messages()).isEmpty();
    for (String damaged : List.of("[\"pass\",1\n", "{}\n", "\n", "[{\"a\"\n")) {
      assertThatIOException().isThrownBy(() -> hear((MARK + damaged).getBytes(UTF_8), 9));
    }
  }

  private static String anyText(Random random) {
    var text = new StringBuilder();
    random.ints(random.nextInt(12), 0, PIECES.size()).forEach(i -> text.append(PIECES.get(i)));
    return text.toString();
  }

  private static Heard hear(byte[] bytes, int bytesPerRead) throws IOException {
    var input =
        new ByteArrayInputStream(bytes) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(length, bytesPerRead));
          }
        };
    var frames = new Frames(input, MARK);
    var messages = new ArrayList<List<?>>();
    var text = new StringBuilder();
    for (var frame = frames.next(); frame != null; frame = frames.next()) {
      switch (frame) {
        case Frames.Message(var values) -> messages.add(values.items());
        case Frames.Text(var piece) -> text.append(piece);
      }
    }
    return new Heard(messages, text.toString());
  }
}
