package dev.troupe;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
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
