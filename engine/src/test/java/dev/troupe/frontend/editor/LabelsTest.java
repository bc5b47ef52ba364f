package dev.troupe.frontend.editor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelsTest {
  @ParameterizedTest
  @CsvSource({
    "clampsUpToMinWhenTextIsUnderRange, Clamps up to min when text is under range",
    "parsesJSONFiles, Parses JSON files",
    "TestSum, Test sum",
    "buildsAChunk, Builds a chunk",
    "sweeps100Seeds, Sweeps 100 seeds",
    "_snake_case_, Snake case",
    "écritUnÉtat, Écrit un état",
    "already A Sentence, already A Sentence",
    "_, _"
  })
  void identifiersBecomeSentences(String identifier, String sentence) {
    assertThat(Labels.sentence(identifier)).isEqualTo(sentence);
  }
}
