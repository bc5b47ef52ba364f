package dev.troupe.packaging;

import static java.lang.constant.ConstantDescs.CD_CallSite;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_MethodType;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicCallSiteDesc;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/**
 * Rewrites what Java's AOT cache leaves out, which is a fifth of a cold start: classes from before
 * Java 7, such as picocli's, and serializable lambdas, such as all of Scala's and those given to
 * Akka. Troupe never serializes a lambda.
 */
final class Cacheable {
  /** These have one method to implement, so the bridges that Scala asks for are never called. */
  private static final Pattern SCALA_FUNCTION =
      Pattern.compile("Lscala/(Function\\d+|runtime/java8/.*);");

  private static final String SERIALIZABLE_FACTORY = "altMetafactory";
  private static final DirectMethodHandleDesc PLAIN_FACTORY =
      ConstantDescs.ofCallsiteBootstrap(
          ClassDesc.of("java.lang.invoke.LambdaMetafactory"),
          "metafactory",
          CD_CallSite,
          CD_MethodType,
          CD_MethodHandle,
          CD_MethodType);

  private Cacheable() {}

  static boolean isLeftOut(ClassModel model) {
    return isOld(model) || hasSerializableLambda(model);
  }

  /** The classes that it refers to must be on the class path. */
  static byte[] rewrite(ClassModel model) {
    ClassTransform renew =
        (builder, element) ->
            builder.with(
                element instanceof ClassFileVersion && isOld(model)
                    ? ClassFileVersion.of(ClassFile.JAVA_7_VERSION, 0)
                    : element);
    return ClassFile.of()
        .transformClass(
            model, ClassTransform.transformingMethodBodies(Cacheable::simplify).andThen(renew));
  }

  private static boolean isOld(ClassModel model) {
    return model.majorVersion() < ClassFile.JAVA_7_VERSION;
  }

  private static boolean hasSerializableLambda(ClassModel model) {
    return StreamSupport.stream(model.constantPool().spliterator(), false)
        .anyMatch(it -> it instanceof Utf8Entry text && text.equalsString(SERIALIZABLE_FACTORY));
  }

  private static void simplify(CodeBuilder code, CodeElement element) {
    if (element instanceof InvokeDynamicInstruction call
        && call.bootstrapMethod().methodName().equals(SERIALIZABLE_FACTORY)
        && needsNoExtras(call)) {
      code.invokedynamic(
          DynamicCallSiteDesc.of(
              PLAIN_FACTORY,
              call.name().stringValue(),
              call.typeSymbol(),
              call.bootstrapArgs().subList(0, 3).toArray(ConstantDesc[]::new)));
    } else {
      code.with(element);
    }
  }

  /** After three plain arguments and the flags come the marker interfaces and bridges, counted. */
  private static boolean needsNoExtras(InvokeDynamicInstruction call) {
    List<ConstantDesc> arguments = call.bootstrapArgs();
    return arguments.stream().skip(4).allMatch(Integer.valueOf(0)::equals)
        || SCALA_FUNCTION.matcher(call.typeSymbol().returnType().descriptorString()).matches();
  }
}
