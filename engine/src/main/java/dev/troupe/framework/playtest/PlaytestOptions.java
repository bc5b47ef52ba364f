package dev.troupe.framework.playtest;

import dev.troupe.input.ToolError;
import dev.troupe.model.request.OwnCommand;
import dev.troupe.model.request.RunRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How many play, and for how many virtual seconds. */
public record PlaytestOptions(int players, int seconds) implements OwnCommand {
  public static final PlaytestOptions DEFAULT = new PlaytestOptions(2, 60);

  private static final int MAX_PLAYERS = 200;
  private static final int MAX_SECONDS = 86_400;

  public PlaytestOptions {
    if (players < 0 || players > MAX_PLAYERS) {
      throw new ToolError("--players must be from 0 to " + MAX_PLAYERS + ", but is " + players);
    } else if (seconds < 1 || seconds > MAX_SECONDS) {
      throw new ToolError("--seconds must be from 1 to " + MAX_SECONDS + ", but is " + seconds);
    }
  }

  public static PlaytestOptions of(RunRequest request) {
    return request.options().get(Playtest.NAME) instanceof PlaytestOptions given ? given : DEFAULT;
  }

  public Map<String, Object> forRequest() {
    return Map.of(Playtest.NAME, this);
  }

  @Override
  public List<String> words() {
    var words = new ArrayList<>(List.of(Playtest.NAME));
    if (players != DEFAULT.players) {
      words.addAll(List.of("--players", String.valueOf(players)));
    }
    if (seconds != DEFAULT.seconds) {
      words.addAll(List.of("--seconds", String.valueOf(seconds)));
    }
    return words;
  }
}
