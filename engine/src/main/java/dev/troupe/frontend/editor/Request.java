package dev.troupe.frontend.editor;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an editor sends. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
sealed interface Request {
  /** The first request. {@code settings} are the editor's {@code lunit.*} ones, by full name. */
  @JsonTypeName("open")
  record Open(int protocol, @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, Object> settings)
      implements Request {}

  @JsonTypeName("refresh")
  record Refresh() implements Request {}

  /** The unsaved text of a file, or null once the file on disk counts again. */
  @JsonTypeName("edit")
  record Edit(@JsonSetter(nulls = Nulls.FAIL) String path, @Nullable String text)
      implements Request {}

  /** {@code include} and {@code exclude} hold ids. With none included, everything is. */
  @JsonTypeName("run")
  record Run(
      @JsonSetter(nulls = Nulls.FAIL) String run,
      @JsonSetter(nulls = Nulls.FAIL) String profile,
      @JsonSetter(nulls = Nulls.AS_EMPTY, contentNulls = Nulls.FAIL) Set<String> include,
      @JsonSetter(nulls = Nulls.AS_EMPTY, contentNulls = Nulls.FAIL) Set<String> exclude,
      boolean coverage,
      boolean update,
      boolean continuous,
      boolean debug)
      implements Request {
    Run including(Set<String> ids) {
      return new Run(run, profile, ids, exclude, coverage, update, continuous, debug);
    }
  }

  @JsonTypeName("cancel")
  record Cancel(@JsonSetter(nulls = Nulls.FAIL) String run) implements Request {}
}
