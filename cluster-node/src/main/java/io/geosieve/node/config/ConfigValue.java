package io.geosieve.node.config;

import io.geosieve.connection.Addresses;
import io.geosieve.connection.RequestException;
import io.geosieve.error.UsageException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** A value, and where it was given. No message repeats the value: a slip in the file could have put a secret there. */
record ConfigValue(String origin, String value) {
    String text() {
        if (value.isBlank()) {
            throw wrong("has no value");
        }
        return value.strip();
    }

    int number(int lowest, int highest) {
        int number = text().matches("\\d{1,9}") ? Integer.parseInt(text()) : -1;
        if (number < lowest || number > highest) {
            throw wrong("must be a number from " + lowest + " to " + highest);
        }
        return number;
    }

    boolean isTrue() {
        if (!text().matches("true|false")) {
            throw wrong("must be true or false");
        }
        return text().equals("true");
    }

    int port() {
        return number(0, Addresses.HIGHEST_PORT);
    }

    List<String> addresses() {
        try {
            return value.isBlank() ? List.of() : Addresses.parse(List.of(value));
        } catch (RequestException e) {
            throw wrong("must be a list of HOST:PORT, such as 10.0.0.1:5701,10.0.0.2:5701");
        }
    }

    InetAddress address() {
        try {
            return InetAddress.getByName(text());
        } catch (UnknownHostException e) {
            throw wrong("is neither an IP address nor a known host");
        }
    }

    /** An address of this machine, in numbers. */
    String ownAddress() {
        InetAddress address = address();
        try {
            if (address.isLoopbackAddress()
                    || (!address.isAnyLocalAddress() && NetworkInterface.getByInetAddress(address) != null)) {
                return address.getHostAddress();
            }
        } catch (IOException e) {
            throw wrong("cannot be compared with this machine's addresses");
        }
        throw wrong("must be the one address of this machine at which members and clients reach it");
    }

    /** The content of the file that the value names. */
    String fileText() {
        try {
            return Files.readString(Path.of(text()), StandardCharsets.ISO_8859_1);
        } catch (IOException | InvalidPathException e) {
            throw wrong(
                    e instanceof NoSuchFileException
                            ? "names a file that is not there"
                            : "names a file that cannot be read");
        }
    }

    UsageException wrong(String complaint) {
        return new UsageException(origin + " " + complaint);
    }
}
