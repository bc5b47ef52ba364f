package dev.troupe.cluster;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/**
 * A farm's certificate authority. It signs two certificates and its key is then forgotten, so that
 * nobody can steal it, and a browser that trusts it trusts nothing else.
 */
record Authority(Identity coordinator, Identity node) {
  private static final String NAME = "CN=Troupe farm authority";
  private static final Duration LIFE = Duration.ofDays(3653);

  /** Allows for machines whose clocks are behind. */
  private static final Duration BACKDATED = Duration.ofDays(2);

  static Authority create(String host) {
    try {
      KeyPair keys = keyPair();
      X509Certificate root =
          sign(
              draft(NAME, keys, keys)
                  .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                  .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign)),
              keys);
      return new Authority(
          member(Identity.COORDINATOR, host.replaceAll("[\\[\\]]", ""), root, keys),
          member("CN=Troupe node", "node.invalid", root, keys));
    } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Identity member(String subject, String host, X509Certificate root, KeyPair signer)
      throws GeneralSecurityException, IOException, OperatorCreationException {
    KeyPair keys = keyPair();
    var name =
        new GeneralName(
            IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host);
    var purposes =
        new KeyPurposeId[] {KeyPurposeId.id_kp_serverAuth, KeyPurposeId.id_kp_clientAuth};
    var draft =
        draft(subject, keys, signer)
            .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
            .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
            .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(purposes))
            .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(name));
    return new Identity(root, sign(draft, signer), keys.getPrivate());
  }

  private static X509v3CertificateBuilder draft(String subject, KeyPair keys, KeyPair signer)
      throws GeneralSecurityException, IOException {
    Instant now = Instant.now();
    var ids = new JcaX509ExtensionUtils();
    return new JcaX509v3CertificateBuilder(
            new X500Name(NAME),
            new BigInteger(128, new SecureRandom()),
            Date.from(now.minus(BACKDATED)),
            Date.from(now.plus(LIFE)),
            new X500Name(subject),
            keys.getPublic())
        .addExtension(
            Extension.subjectKeyIdentifier, false, ids.createSubjectKeyIdentifier(keys.getPublic()))
        .addExtension(
            Extension.authorityKeyIdentifier,
            false,
            ids.createAuthorityKeyIdentifier(signer.getPublic()));
  }

  private static X509Certificate sign(X509v3CertificateBuilder draft, KeyPair signer)
      throws GeneralSecurityException, OperatorCreationException {
    return new JcaX509CertificateConverter()
        .getCertificate(
            draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(signer.getPrivate())));
  }

  private static KeyPair keyPair() throws GeneralSecurityException {
    var generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(256);
    return generator.generateKeyPair();
  }
}
