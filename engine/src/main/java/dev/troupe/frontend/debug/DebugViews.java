package dev.troupe.frontend.debug;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.Scope;
import org.eclipse.lsp4j.debug.ScopesResponse;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StackTraceResponse;
import org.eclipse.lsp4j.debug.Variable;
import org.eclipse.lsp4j.debug.VariablesResponse;
import org.jspecify.annotations.Nullable;

/** Puts what a stopped VM says into the protocol's forms. */
final class DebugViews {
  private static final List<String> SCOPES = List.of("Locals", "Upvalues");

  private DebugViews() {}

  /** A frame's id is its place in the stack, from 1. */
  static StackTraceResponse stackOf(
      DebugTarget.@Nullable Stop stop, StackTraceArguments asked, int lineOffset) {
    List<DebugTarget.Call> calls = stop == null ? List.of() : stop.calls();
    String realm = stop == null || stop.realm() == null ? "" : " (" + stop.realm() + ")";
    int levels = requireNonNullElse(asked.getLevels(), 0);
    var response = new StackTraceResponse();
    response.setTotalFrames(calls.size());
    response.setStackFrames(
        IntStream.range(Math.max(requireNonNullElse(asked.getStartFrame(), 0), 0), calls.size())
            .limit(levels > 0 ? levels : calls.size())
            .mapToObj(
                index -> {
                  DebugTarget.Call call = calls.get(index);
                  var frame = new StackFrame();
                  frame.setId(index + 1);
                  frame.setName(call.name() + realm);
                  frame.setLine(call.line() - lineOffset);
                  frame.setColumn(1);
                  if (call.file() != null) {
                    var source = new org.eclipse.lsp4j.debug.Source();
                    source.setName(String.valueOf(call.file().getFileName()));
                    source.setPath(call.file().toString());
                    frame.setSource(source);
                  }
                  return frame;
                })
            .toArray(StackFrame[]::new));
    return response;
  }

  static ScopesResponse scopesOf(Object references) {
    var response = new ScopesResponse();
    response.setScopes(
        IntStream.range(0, SCOPES.size())
            .mapToObj(
                index -> {
                  var scope = new Scope();
                  scope.setName(SCOPES.get(index));
                  scope.setVariablesReference(
                      ((Number) ((List<?>) references).get(index)).intValue());
                  return scope;
                })
            .toArray(Scope[]::new));
    return response;
  }

  static VariablesResponse variablesOf(Object shown) {
    var response = new VariablesResponse();
    response.setVariables(
        ((List<?>) shown).stream().map(DebugViews::variableOf).toArray(Variable[]::new));
    return response;
  }

  static EvaluateResponse resultOf(Object shown) {
    Variable variable = variableOf(shown);
    var response = new EvaluateResponse();
    response.setResult(variable.getValue());
    response.setType(variable.getType());
    response.setVariablesReference(variable.getVariablesReference());
    return response;
  }

  private static Variable variableOf(Object shown) {
    Map<?, ?> fields = (Map<?, ?>) shown;
    var variable = new Variable();
    variable.setName(String.valueOf(fields.get("name")));
    variable.setValue(String.valueOf(fields.get("value")));
    variable.setType(String.valueOf(fields.get("type")));
    variable.setVariablesReference(((Number) requireNonNull(fields.get("reference"))).intValue());
    return variable;
  }
}
