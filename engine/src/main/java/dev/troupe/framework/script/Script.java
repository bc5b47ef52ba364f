package dev.troupe.framework.script;

import dev.troupe.framework.Framework;
import dev.troupe.model.block.Host;

/** A script passes if it runs to its end. Only a config can say that a file is one. */
public final class Script implements Framework {
  public static final String NAME = "script";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Host usualHost() {
    return Host.PLAIN;
  }
}
