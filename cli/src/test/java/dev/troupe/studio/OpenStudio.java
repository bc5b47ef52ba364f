package dev.troupe.studio;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.troupe.project.process.Programs;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A stand-in Studio with the installed plugin loaded. Its requests reach only the ports it is
 * given.
 */
public final class OpenStudio implements AutoCloseable {
  private final Running running;

  public OpenStudio(Sandbox box, Path place, List<Integer> ports) {
    var arguments =
        new ArrayList<>(
            List.of(
                place.toString(),
                box.outside().resolve("plugins/Troupe.rbxmx").toString(),
                box.outside().resolve("plugin-settings.json").toString()));
    ports.forEach(port -> arguments.add(port.toString()));
    running = box.start(StandIns.lune("open", arguments));
  }

  /** Installs the plugin, starts the bridge, and returns the bridge's port. */
  public static int install(Sandbox box) {
    installOnFreePort(box);
    return box.runner().backends().bridges().offer(box.root(), box.environment()).port();
  }

  /** Returns the first port of the plugin's range. */
  @CanIgnoreReturnValue
  public static int installOnFreePort(Sandbox box) {
    try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      box.run("studio", "install", "--port", Integer.toString(probe.getLocalPort())).exits(0);
      return probe.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends one of the commands that {@code open.luau} lists, and returns its answer. */
  public synchronized String ask(String command) {
    int asked = answers().size();
    running.type(command + "\n");
    Running.await(
        () -> command + " in " + running.soFar(),
        () -> answers().size() > asked || !running.process().isAlive());
    assertThat(answers()).as("answers in %s", running.soFar()).hasSize(asked + 1);
    return answers().getLast();
  }

  public void awaitPanel(String text) {
    Running.await(
        () -> text + " in " + ask("panel") + running.soFar().err(),
        () -> ask("panel").contains(text));
  }

  /** What it has printed, its Output window included. */
  public String output() {
    return running.soFar().out();
  }

  /** Sets a module's source, as Rojo would. */
  void sync(String module, String source) {
    assertThat(ask("eval game.ReplicatedStorage.Lib.%s.Source = '%s'".formatted(module, source)))
        .isEqualTo("nil");
  }

  private List<String> answers() {
    String out = running.soFar().out();
    return out.substring(0, out.lastIndexOf('\n') + 1)
        .lines()
        .filter(line -> line.startsWith("> "))
        .map(line -> line.substring(2))
        .toList();
  }

  @Override
  public void close() {
    Programs.kill(running.process());
  }
}
