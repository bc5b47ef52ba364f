package dev.troupe.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.project.files.Resources;
import java.io.Serializable;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.reflect.Method;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class CacheableTest {
  public interface Named extends Supplier<String>, Serializable {}

  public interface Marker {}

  public static final class Lambdas {
    private Lambdas() {}

    public static Supplier<String> serializable(String name) {
      return (Named) () -> "for " + name;
    }

    public static Supplier<String> marked(String name) {
      return (Named & Marker) () -> name;
    }
  }

  private static ClassModel modelOf(Class<?> type) {
    return ClassFile.of().parse(Resources.bytes(type.getName().replace('.', '/') + ".class"));
  }

  @Test
  void anOldClassBecomesANewerOneThatVerifies() {
    ClassModel old = modelOf(picocli.CommandLine.class);
    byte[] renewed = Cacheable.rewrite(old);
    assertThat(old.majorVersion()).isLessThan(ClassFile.JAVA_7_VERSION);
    assertThat(ClassFile.of().parse(renewed).majorVersion()).isEqualTo(ClassFile.JAVA_7_VERSION);
    assertThat(ClassFile.of().verify(renewed)).isEmpty();
  }

  @Test
  void aLambdaBecomesPlainUnlessItNeedsAMarker() throws ReflectiveOperationException {
    byte[] rewritten = Cacheable.rewrite(modelOf(Lambdas.class));
    Class<?> copy =
        new ClassLoader(getClass().getClassLoader()) {
          Class<?> define() {
            return defineClass(null, rewritten, 0, rewritten.length);
          }
        }.define();

    Supplier<?> plain = make(copy, "serializable");
    assertThat(plain.get()).isEqualTo("for cart");
    assertThat(plain.getClass().getDeclaredMethods()).noneMatch(CacheableTest::serializes);
    Supplier<?> marked = make(copy, "marked");
    assertThat(marked).isInstanceOf(Marker.class);
    assertThat(marked.getClass().getDeclaredMethods()).anyMatch(CacheableTest::serializes);
  }

  private static Supplier<?> make(Class<?> lambdas, String name)
      throws ReflectiveOperationException {
    return (Supplier<?>) lambdas.getMethod(name, String.class).invoke(null, "cart");
  }

  private static boolean serializes(Method method) {
    return method.getName().equals("writeReplace");
  }
}
