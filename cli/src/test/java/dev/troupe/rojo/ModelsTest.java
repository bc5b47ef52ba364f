package dev.troupe.rojo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a spec finds in {@code .rbxmx} and {@code .rbxm} files. */
class ModelsTest {
  static final String KIT =
      """
      {"name": "Kit", "tree": {"$className": "Tool",
        "$attributes": {"s": "é", "b": true, "n": 1.5, "v": {"Vector3": [1, 2, 3]}, "w": {"Vector2": [1, 2]},
          "u": {"UDim2": [[0.5, 2], [3, 4]]}, "c": {"Color3": [1, 0.5, 0]}, "k": {"BrickColor": 21},
          "r": {"NumberRange": [1, 2]}, "t": {"Rect": [[1, 2], [3, 4]]},
          "e": {"EnumItem": {"type": "Material", "value": 288}},
          "f": {"Font": {"family": "rbxassetid://1", "weight": "Bold", "style": "Italic"}},
          "square": {"CFrame": {"position": [1, 2, 3], "orientation": [[0, 0, -1], [1, 0, 0], [0, -1, 0]]}},
          "skew": {"CFrame": {"position": [1, 2, 3], "orientation": [[0.6, -0.8, 0], [0.8, 0.6, 0], [0, 0, 1]]}},
          "q": {"NumberSequence": {"keypoints": [{"time": 0, "value": 2, "envelope": 1}, {"time": 1, "value": 3, "envelope": 0}]}},
          "p": {"ColorSequence": {"keypoints": [{"time": 0, "color": [1, 0, 0]}, {"time": 1, "color": [0, 1, 0]}]}}},
        "Ball": {"$className": "Part", "$properties": {"Size": [1, 2, 3], "Color": [1, 0, 0], "Shape": "Ball",
          "Anchored": true, "Tags": ["a", "b"], "CFrame": [1, 2, 3, 0, 0, 1, 0, 1, 0, -1, 0, 0],
          "CustomPhysicalProperties": {"PhysicalProperties":
            {"density": 1, "friction": 0.5, "elasticity": 0.25, "frictionWeight": 2, "elasticityWeight": 3,
             "acousticAbsorption": 0.5}}}},
        "Icon": {"$className": "ImageLabel", "$properties": {"Image": "rbxassetid://1", "ZIndex": 4,
          "Size": {"UDim2": [[1, 2], [3, 4]]}, "SliceCenter": {"Rect": [[1, 2], [3, 4]]}}},
        "Label": {"$className": "TextLabel", "$properties": {"Font": "Code", "Text": " a & <b> "}},
        "Screen": {"$className": "ScreenGui", "$properties": {"IgnoreGuiInset": true}},
        "Grips": {"$className": "Handles", "$properties": {"Faces": {"Faces": ["Top"]}}},
        "Far": {"$className": "BodyVelocity", "$properties": {"P": 1e40}},
        "Dust": {"$className": "ParticleEmitter", "$properties": {"Lifetime": {"NumberRange": [1, 2]},
          "Color": {"ColorSequence": {"keypoints": [{"time": 0, "color": [1, 0, 0]}, {"time": 1, "color": [1, 1, 0]}]}},
          "Size": {"NumberSequence": {"keypoints": [{"time": 0, "value": 2, "envelope": 1}, {"time": 1, "value": 3, "envelope": 0}]}}}}}}
      """;

  private static final String RIG =
      """
      \uFEFF<roblox version="4"><Item class="Model" referent="a"><Properties>
        <Ref name="PrimaryPart">b</Ref></Properties>
        <Item class="Part" referent="b"><Properties><string name="Name">Root</string></Properties></Item>
        <Item class="Humanoid"><Properties><float name="Health_XML">400</float><float name="MaxHealth">500</float></Properties></Item>
        <Item class="ModuleScript"><Properties><string name="Name">Stats</string>
          <ProtectedString name="Source"><![CDATA[return { root = script.Parent.Root, speed = require(script.Parent.Parent.speed), again = require("../speed") }]]></ProtectedString>
        </Properties></Item>
      </Item></roblox>
      """;

  private Sandbox project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Sandbox(folder);
    project.write("default.project.json", "{\"name\": \"Lib\", \"tree\": {\"$path\": \"src\"}}");
  }

  @ParameterizedTest
  @CsvSource({"rbxmx, native", "rbxm, lune"})
  void aModelThatRojoBuiltHoldsWhatItsProjectSaid(String format, String backend)
      throws IOException, InterruptedException {
    project.write("src/Kit.project.json", KIT);
    var rojo =
        new ProcessBuilder("rojo", "build", "src/Kit.project.json", "-o", "src/Built." + format);
    assertThat(rojo.directory(project.root().toFile()).start().waitFor()).isZero();
    write(
        """
        local kit, built = script.Parent.Kit, script.Parent.Built
        expect(built.ClassName).to.equal("Tool")
        for name, value in kit:GetAttributes() do
          expect(built:GetAttribute(name)).to.equal(value)
        end
        for child, names in {
          Ball = "Size Color Shape Anchored CFrame CustomPhysicalProperties",
          Icon = "Image ImageContent ZIndex Size SliceCenter",
          Label = "FontFace Text", Grips = "Faces", Screen = "IgnoreGuiInset", Far = "P", Dust = "Lifetime Color Size",
        } do
          for name in string.gmatch(names, "%w+") do
            expect(built[child][name]).to.equal(kit[child][name])
          end
        end
        expect(#game:GetService("CollectionService"):GetTagged("b")).to.equal(2)
        """);
    assertThat(project.json("--backend", backend).exits(0).verdicts())
        .isEqualTo(Map.of("t", "pass"));
  }

  @Test
  void referencesAndScriptsWorkInAModelAndItsClone() {
    project.write("src/Rig.rbxmx", RIG).write("src/speed.lua", "return 16");
    write(
        """
        local rig = script.Parent.Rig
        local clone = rig:Clone()
        expect(clone.Humanoid.Health).to.equal(400)
        expect(clone.PrimaryPart).to.equal(clone.Root)
        expect(require(rig.Stats).root).to.equal(rig.PrimaryPart)
        expect(require(rig.Stats).again).to.equal(16)
        expect(require(rig.Stats).speed).to.equal(16)
        """);
    assertThat(project.json().exits(0).verdicts()).isEqualTo(Map.of("t", "pass"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          rbxmx; <roblox><Item class="Part">                       ; src/M.rbxmx is not a valid model
          rbxmx; <!DOCTYPE a [<!ENTITY b "c">]><roblox/>           ; src/M.rbxmx is not a valid model
          rbxmx; <roblox version="4"><Item class="A"/><Item class="B"/></roblox>; src/M.rbxmx has 2 Instances
          rbxm ; version https://git-lfs.github.com/spec/v1        ; src/M.rbxm is only Git LFS
          """)
  void aBadModelFailsOnlyWhatLooksInside(String format, String text, String message) {
    project.write("src/M." + format, text);
    write("assert(script.Parent.M.Name == 'M') print(script.Parent.M:IsA('Model'))");
    assertThat(project.json().exits(1).message("t")).contains(message);
    write("assert(script.Parent.M.Name == 'M')");
    project.json().exits(0);
  }

  @Test
  void aSpecInsideAModelIsNotLostInSilence() {
    project.write("src/Rig.rbxmx", RIG.replace(">Stats<", ">Stats.spec<"));
    write("");
    assertThat(project.run().exits(1).err()).contains("Rig.rbxmx/Model/Stats.spec did not run");

    project.write("troupe.toml", "[settings]\nexclude = [\"src/Rig.rbxmx/Model/Stats.spec\"]");
    project.run().exits(0);
  }

  private void write(String body) {
    project.write("src/a.spec.lua", "return function() it('t', function() " + body + " end) end");
  }
}
