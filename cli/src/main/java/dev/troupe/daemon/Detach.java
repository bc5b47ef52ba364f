package dev.troupe.daemon;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;

/** Takes the daemon out of the reach of signals that are meant for the client that started it. */
final class Detach {
  private Detach() {}

  /** Windows has no {@code setsid}, and needs none: there the daemon starts without a console. */
  static void fromTerminal() {
    Linker linker = Linker.nativeLinker();
    var setsid = linker.defaultLookup().find("setsid");
    try {
      if (setsid.isPresent()) {
        int _ =
            (int)
                linker
                    .downcallHandle(setsid.get(), FunctionDescriptor.of(ValueLayout.JAVA_INT))
                    .invokeExact();
      }
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }
}
