package io.geosieve.node.config;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Reads a certificate chain and its private key from PEM files, for TLS. */
final class TlsIdentity {
    private static final Pattern KEY = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----");
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----");
    private static final Map<String, String> SIGNATURES =
            Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA");

    private TlsIdentity() {}

    static SSLContext read(ConfigValue certificateFile, ConfigValue keyFile) {
        Certificate[] chain = chain(certificateFile);
        PrivateKey key = key(keyFile, chain[0].getPublicKey());
        try {
            char[] none = new char[0];
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, none);
            store.setKeyEntry("member", key, none, chain);
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, none);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw certificateFile.wrong("must hold a chain, from this member's certificate towards the root");
        }
    }

    private static Certificate[] chain(ConfigValue file) {
        List<Certificate> chain = new ArrayList<>();
        try {
            for (Matcher pem = CERTIFICATE.matcher(file.fileText()); pem.find(); ) {
                chain.add(CertificateFactory.getInstance("X.509")
                        .generateCertificate(
                                new ByteArrayInputStream(pem.group().getBytes(StandardCharsets.US_ASCII))));
            }
        } catch (CertificateException e) {
            throw file.wrong("holds a damaged certificate");
        }
        if (chain.isEmpty()) {
            throw file.wrong("must be a PEM file with BEGIN CERTIFICATE");
        }
        return chain.toArray(Certificate[]::new);
    }

    /** A key of another certificate would fail only at each handshake, so it signs once here. */
    private static PrivateKey key(ConfigValue file, PublicKey certified) {
        Matcher pem = KEY.matcher(file.fileText());
        if (!pem.find()) {
            throw file.wrong(
                    "must be a PEM file with BEGIN PRIVATE KEY and no password. Convert it with: openssl pkcs8 -topk8 -nocrypt");
        }
        String mismatch = "is not the RSA, EC or EdDSA key of the first certificate in http-tls-cert";
        try {
            PrivateKey key = KeyFactory.getInstance(certified.getAlgorithm())
                    .generatePrivate(
                            new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.group(1))));
            Signature signature =
                    Signature.getInstance(SIGNATURES.getOrDefault(certified.getAlgorithm(), certified.getAlgorithm()));
            signature.initSign(key);
            signature.update(certified.getEncoded());
            byte[] signed = signature.sign();
            signature.initVerify(certified);
            signature.update(certified.getEncoded());
            if (!signature.verify(signed)) {
                throw file.wrong(mismatch);
            }
            return key;
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw file.wrong(mismatch);
        }
    }
}
