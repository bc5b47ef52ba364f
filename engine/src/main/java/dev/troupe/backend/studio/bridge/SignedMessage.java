package dev.troupe.backend.studio.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * A proven request. A body, either way, is a proof, a line of JSON fields, and a payload of any
 * bytes. The proof is an HMAC of the rest and of a context: for a request its port and path, so
 * that a server on another port cannot pass it on, and for a reply the request's own proof, which a
 * nonce makes unique. The secret itself never travels.
 */
final class SignedMessage {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String ALGORITHM = "HmacSHA256";
  private static final int PROOF_LENGTH = 64;

  private final String secret;
  private final String proof;
  private final JsonNode fields;
  private final byte[] payload;

  private SignedMessage(String secret, String proof, JsonNode fields, byte[] payload) {
    this.secret = secret;
    this.proof = proof;
    this.fields = fields;
    this.payload = payload;
  }

  /** Empty unless {@code body} proves the secret. Nothing is parsed before that is known. */
  static Optional<SignedMessage> open(String secret, String context, byte[] body) {
    byte[] message = Arrays.copyOfRange(body, Math.min(PROOF_LENGTH + 1, body.length), body.length);
    String proof = prove(secret, context, message);
    if (!MessageDigest.isEqual(proof.getBytes(UTF_8), Arrays.copyOf(body, PROOF_LENGTH))) {
      return Optional.empty();
    }
    int end = 0;
    while (end < message.length && message[end] != '\n') {
      end++;
    }
    try {
      byte[] payload =
          Arrays.copyOfRange(message, Math.min(end + 1, message.length), message.length);
      return Optional.of(new SignedMessage(secret, proof, JSON.readTree(message, 0, end), payload));
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  static byte[] seal(String secret, String context, Map<String, ?> fields, byte[] payload) {
    var message = new ByteArrayOutputStream();
    message.writeBytes((JSON.valueToTree(fields) + "\n").getBytes(UTF_8));
    message.writeBytes(payload);
    var body = new ByteArrayOutputStream();
    body.writeBytes((prove(secret, context, message.toByteArray()) + "\n").getBytes(UTF_8));
    body.writeBytes(message.toByteArray());
    return body.toByteArray();
  }

  JsonNode field(String name) {
    return fields.path(name);
  }

  byte[] payload() {
    return payload;
  }

  byte[] reply(Map<String, ?> replyFields, byte[] replyPayload) {
    return seal(secret, proof, replyFields, replyPayload);
  }

  private static String prove(String secret, String context, byte[] message) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM));
      mac.update((context + "\n").getBytes(UTF_8));
      return HexFormat.of().formatHex(mac.doFinal(message));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
