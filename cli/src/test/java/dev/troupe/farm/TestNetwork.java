package dev.troupe.farm;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.troupe.project.process.Programs;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Two hosts joined by a cable, as network namespaces. They belong to a user namespace of their own,
 * so they need no privilege, touch nothing of this machine's network, and end with their processes.
 */
final class TestNetwork implements AutoCloseable {
  static final String NEAR = "10.77.0.1";

  private static final String HOLD = "ip link set lo up && echo ready && exec cat";

  private final Sandbox shell;
  private final Process near;
  private final Process far;

  TestNetwork(Sandbox shell) {
    this.shell = shell;
    near = hold(List.of("unshare", "--user", "--map-root-user", "--net"));
    far = hold(Stream.concat(near().stream(), Stream.of("unshare", "--net")).toList());
    run(near(), "ip link add name near type veth peer name far netns " + far.pid());
    run(near(), "ip address add " + NEAR + "/24 dev near && ip link set near up");
    run(far(), "ip address add 10.77.0.2/24 dev far && ip link set far up");
  }

  /** What to put before a command for it to run on the near host. */
  List<String> near() {
    return enter(near);
  }

  List<String> far() {
    return enter(far);
  }

  /** Drops the packets to the far host that come in bursts of more than a few. */
  void congest() {
    run(near(), "tc qdisc add dev near root tbf rate 2mbit burst 3000 limit 3000");
  }

  long droppedPackets() {
    Matcher dropped =
        Pattern.compile("dropped (\\d+)").matcher(run(near(), "tc -s qdisc show dev near"));
    assertThat(dropped.find()).isTrue();
    return Long.parseLong(dropped.group(1));
  }

  void cut() {
    run(far(), "ip link set far down");
  }

  void mend() {
    run(far(), "ip link set far up");
  }

  @Override
  public void close() {
    Programs.kill(far);
    Programs.kill(near);
  }

  private Process hold(List<String> wrapper) {
    Running holder = start(wrapper, HOLD);
    holder.awaitText("ready", 1);
    return holder.process();
  }

  @CanIgnoreReturnValue
  private String run(List<String> host, String script) {
    return start(host, script).finish().exits(0).out();
  }

  private Running start(List<String> wrapper, String script) {
    return shell.start(
        Stream.concat(wrapper.stream(), Stream.of("sh", "-c", "PATH=$PATH:/usr/sbin; " + script))
            .toList());
  }

  private static List<String> enter(Process holder) {
    return List.of(
        "nsenter",
        "--target",
        Long.toString(holder.pid()),
        "--user",
        "--net",
        "--preserve-credentials");
  }
}
