package dev.troupe;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.troupe.framework.all.AllFrameworks;
import dev.troupe.input.TextFile;
import dev.troupe.model.block.Backend;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.contains("test-classes") && !location.contains("/benchmarks/"))
          .importPackages("dev.troupe");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.troupe.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void frameworksAndBackendsAreIndependent() {
    noClasses()
        .that()
        .resideInAPackage("..troupe.framework..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..troupe.backend..", "..troupe.pipeline..", "..troupe.frontend..")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideInAnyPackage("..troupe.backend..", "..troupe.farm..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..troupe.framework.*..", "..troupe.frontend..")
        .check(PRODUCT);
    slices()
        .matching("dev.troupe.framework.(*)..")
        .should()
        .notDependOnEachOther()
        .ignoreDependency(resideInAPackage("..framework.all"), alwaysTrue())
        .check(PRODUCT);
  }

  @Test
  void thePipelineNamesNoFrameworkAndNoBackend() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..troupe.pipeline..",
            "..troupe.report..",
            "..troupe.model..",
            "..troupe.project..",
            "..troupe.source..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..troupe.framework.*..",
            "..troupe.backend..",
            "..troupe.farm..",
            "..troupe.frontend..")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideInAPackage("..troupe.pipeline..")
        .should()
        .accessFieldWhere(target(owner(equivalentTo(Backend.class))))
        .check(PRODUCT);
  }

  /** The compiler copies a constant such as {@code Jest.NAME}, so only the source shows its use. */
  @Test
  void onlyAFrameworkAndTheFrontEndsKnowItsName() throws IOException {
    // "script" is also an everyday word.
    String names = String.join("|", AllFrameworks.FRAMEWORKS.names()).replace("|script", "");
    var mention = Pattern.compile("import dev\\.troupe\\.framework\\.[a-z]|\"(" + names + ")\"");
    for (String part : List.of("pipeline", "report", "model", "backend", "farm")) {
      try (var files =
          Files.walk(Sandbox.REPOSITORY.resolve("engine/src/main/java/dev/troupe/" + part))) {
        assertThat(
                files
                    .filter(Files::isRegularFile)
                    .filter(file -> mention.matcher(TextFile.read(file)).find()))
            .isEmpty();
      }
    }
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            PRODUCT.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void onlyTheTerminalTouchesTheStandardStreams() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..terminal..")
        .should(ACCESS_STANDARD_STREAMS)
        .because("the daemon's streams belong to no run")
        .check(PRODUCT);
  }

  @Test
  void onlyTheProcessItselfReadsItsEnvironment() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..client..", "..daemon..")
        .should()
        .callMethod(System.class, "getenv")
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .because("each run brings its own")
        .check(PRODUCT);
  }

  @Test
  void theThinClientLoadsNothingHeavy() {
    noClasses()
        .that()
        .resideInAnyPackage("..troupe.client..", "..terminal..")
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages(
            "java..",
            "org.jspecify..",
            "org.jline..",
            "..troupe.client..",
            "..terminal..",
            "..input..")
        .check(PRODUCT);
  }

  @Test
  void decisionsAreMadeWithoutAkka() {
    noClasses()
        .that()
        .haveNameMatching(
            ".*\\.(Schedule|Backlog|Ledger|AttemptLog|Conclusion|Planning|SpecFinder)")
        .or()
        .resideInAnyPackage("..model..", "..report..", "..project..", "..source..", "..snapshot..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("akka..")
        .check(PRODUCT);
  }

  @Test
  void picocliStaysInTheCommands() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(PRODUCT);
  }
}
