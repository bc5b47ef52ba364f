package dev.troupe.frontend.editor;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.troupe.input.Spelling;
import dev.troupe.model.result.Coverage;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the runner sends. Lines count from 1, and 0 is unknown. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
sealed interface Message {
  @JsonTypeName("hello")
  record Hello(int protocol, String version) implements Message {}

  @JsonTypeName("rejected")
  record Rejected(String reason) implements Message {}

  /** Another build of Troupe has taken over. This session works on, but hears of no more runs. */
  @JsonTypeName("outdated")
  record Outdated() implements Message {}

  @JsonTypeName("listing")
  record Listing(List<Offer> profiles, List<String> problems) implements Message {}

  @JsonTypeName("listed")
  record Listed(List<Offer> profiles, List<String> problems) implements Message {}

  /** A profile that the project has tests for. */
  record Offer(String id, String label, boolean continuous, boolean coverage) {}

  /**
   * Adds or replaces a spec.
   *
   * @param follows whether the editor should send its unsaved text
   * @param nodes with each parent before its children
   */
  @JsonTypeName("spec")
  record Spec(
      String id,
      String label,
      List<String> profiles,
      boolean follows,
      @Nullable String error,
      List<Node> nodes)
      implements Message {}

  /** A group or a test. {@code profiles} is null when they are those of its spec. */
  record Node(
      String id,
      String parent,
      String label,
      @Nullable String description,
      int line,
      @Nullable List<String> tags,
      @Nullable List<String> profiles) {}

  /** Groups and tests that only a run revealed. */
  @JsonTypeName("found")
  record Found(String spec, List<Node> nodes) implements Message {}

  @JsonTypeName("removed")
  record Removed(String id) implements Message {}

  /** The verdicts of these items, and of all beneath them, are out of date. */
  @JsonTypeName("stale")
  record Stale(List<String> ids) implements Message {}

  /** Whether an open Studio is connected to the project, and sentences that say more. */
  @JsonTypeName("studio")
  record Studio(boolean connected, List<String> details, boolean needsPlugin) implements Message {}

  /**
   * A run that the editor did not name: a pass of the continuous run {@code of}, or a terminal's.
   */
  @JsonTypeName("began")
  record Began(String run, @Nullable String of, boolean debugged) implements Message {}

  /** What {@code troupe debug} has to be launched with, for a run that is to be debugged. */
  @JsonTypeName("launch")
  record Launch(String run, List<String> args) implements Message {}

  @JsonTypeName("queued")
  record Queued(String run, List<String> ids) implements Message {}

  @JsonTypeName("running")
  record Running(String run, String id) implements Message {}

  @JsonTypeName("result")
  record Result(
      String run, String id, Status status, @Nullable Double ms, @Nullable List<Finding> findings)
      implements Message {}

  enum Status {
    PASSED,
    SKIPPED,
    FAILED,
    ERRORED;

    @JsonValue
    String word() {
      return Spelling.of(this);
    }
  }

  /** One thing that went wrong, and the two sides of its diff if it has one. */
  record Finding(
      String text,
      String path,
      int line,
      @Nullable String expected,
      @Nullable String received,
      @Nullable List<Frame> frames) {
    static Finding ofSpec(String spec, String text) {
      return new Finding(text, spec, 0, null, null, null);
    }
  }

  /** One line of a trace. It has no {@code path} if it names no place in a file. */
  record Frame(String label, @Nullable String path, int line) {}

  @JsonTypeName("output")
  record Output(String run, @Nullable String id, String text) implements Message {}

  @JsonTypeName("coverage")
  record Covered(
      String run,
      String path,
      Map<Integer, Long> hits,
      List<Coverage.Branch> branches,
      List<Coverage.Calls> functions)
      implements Message {}

  /** The last message of a run. {@code problems} are the reasons, besides tests, that it failed. */
  @JsonTypeName("ended")
  record Ended(String run, int exit, List<String> problems, boolean unfinished)
      implements Message {}
}
