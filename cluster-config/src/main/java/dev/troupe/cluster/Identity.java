package dev.troupe.cluster;

import dev.troupe.input.TomlSection;
import dev.troupe.input.ToolError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** What a member proves itself with, and the one authority whose certificates it trusts. */
public record Identity(X509Certificate authority, X509Certificate certificate, PrivateKey key) {
  /** The subject of the coordinator's certificate, which a node's can never pass for. */
  static final String COORDINATOR = "CN=Troupe coordinator";

  private static final String CERTIFICATE = "CERTIFICATE";

  static Identity read(TomlSection tls) {
    var identity =
        new Identity(
            StrictKeys.required(tls, "authority", Identity::certificateIn),
            StrictKeys.required(tls, "certificate", Identity::certificateIn),
            StrictKeys.required(tls, "key", Identity::keyIn));
    try {
      identity.certificate.verify(identity.authority.getPublicKey());
    } catch (GeneralSecurityException _) {
      throw tls.error("certificate", "was not signed by this farm's authority");
    }
    return identity;
  }

  String toml(String table) {
    return "[%s]\nauthority = '''\n%s'''\ncertificate = '''\n%s'''\nkey = '''\n%s'''\n"
        .formatted(
            table,
            authorityPem(),
            pem(CERTIFICATE, encoded(certificate)),
            pem("PRIVATE KEY", key.getEncoded()));
  }

  String authorityPem() {
    return pem(CERTIFICATE, encoded(authority));
  }

  String pin() {
    return pinOf(authority);
  }

  static String pinOf(X509Certificate authority) {
    return Sha256.hex(encoded(authority));
  }

  public SSLContext sslContext() {
    try {
      var store = KeyStore.getInstance("JKS");
      store.load(null, null);
      store.setCertificateEntry("authority", authority);
      store.setKeyEntry("member", key, new char[0], new Certificate[] {certificate, authority});
      var keys = KeyManagerFactory.getInstance("SunX509");
      keys.init(store, new char[0]);
      var trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(store);
      var context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new ToolError("cannot use the certificates under [tls]: " + e.getMessage(), e);
    }
  }

  @Override
  public String toString() {
    return certificate.getSubjectX500Principal().getName();
  }

  private static X509Certificate certificateIn(String pem) {
    try {
      return (X509Certificate)
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(bytesIn(pem)));
    } catch (GeneralSecurityException | IllegalArgumentException _) {
      throw new ToolError("this is not a whole certificate; copy the file again");
    }
  }

  private static PrivateKey keyIn(String pem) {
    try {
      return KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(bytesIn(pem)));
    } catch (GeneralSecurityException | IllegalArgumentException _) {
      throw new ToolError("this is not a whole private key; copy the file again");
    }
  }

  private static byte[] bytesIn(String pem) {
    return Base64.getMimeDecoder().decode(pem.replaceAll("-----[A-Z ]+-----", ""));
  }

  private static byte[] encoded(X509Certificate certificate) {
    try {
      return certificate.getEncoded();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String pem(String label, byte[] bytes) {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes);
    return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
  }
}
