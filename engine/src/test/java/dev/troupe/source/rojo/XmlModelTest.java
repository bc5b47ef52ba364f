package dev.troupe.source.rojo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.input.ToolError;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class XmlModelTest {
  private static final String MODEL =
      """
      <roblox><Item class="Part"><Properties>%s</Properties></Item><SharedStrings>
        <SharedString md5="AAAA"></SharedString><SharedString md5="BBBB">YQBi</SharedString>
      </SharedStrings></roblox>
      """;

  @Test
  void tagsMayBeInTheTableOfSharedStrings() {
    String tags = "<SharedString name='Tags'>%s</SharedString>";
    assertThat(read(tags.formatted("AAAA")).properties()).isEmpty();
    assertThat(read(tags.formatted("BBBB")).properties())
        .isEqualTo(Map.of("Tags", List.of("a", "b")));
    assertThatThrownBy(() -> read(tags.formatted("CCCC")))
        .hasMessageContaining("lacks the shared string");
  }

  @Property(tries = 1000, seed = "11")
  void aDamagedPropertyIsReadOrRefusedByName(@ForAll("properties") String property) {
    try {
      assertThat(read(property).className()).isEqualTo("Part");
    } catch (ToolError e) {
      assertThat(e).hasMessageStartingWith("M.rbxmx is not a valid model");
    }
  }

  @Provide
  Arbitrary<String> properties() {
    var types =
        Arbitraries.of(
            "bool float Ref Vector3 OptionalCoordinateFrame Color3uint8 UDim2 ColorSequence Font PhysicalProperties"
                .split(" "));
    var content =
        Arbitraries.of("1 ", "-INF ", "NAN ", "x", "<X>2</X>", "<Y/>", "<", "&amp;")
            .list()
            .ofMaxSize(7);
    // One attribute with an empty name, of any type, and then any bytes.
    var attribute =
        Combinators.combine(
                Arbitraries.bytes().between((byte) 0, (byte) 0x22),
                Arbitraries.bytes().array(byte[].class).ofMaxSize(60))
            .as(
                (type, rest) ->
                    ByteBuffer.allocate(9 + rest.length)
                        .put(0, (byte) 1)
                        .put(8, type)
                        .put(9, rest)
                        .array());
    return Arbitraries.oneOf(
        Combinators.combine(types, content)
            .as(
                (type, pieces) ->
                    "<%1$s name='size'>%2$s</%1$s>".formatted(type, String.join("", pieces))),
        attribute.map(
            bytes ->
                "<BinaryString name='AttributesSerialize'>"
                    + Base64.getEncoder().encodeToString(bytes)
                    + "</BinaryString>"));
  }

  private static Model.Item read(String property) {
    return XmlModel.read("M.rbxmx", MODEL.formatted(property).getBytes(UTF_8)).items().getFirst();
  }
}
