package io.geosieve.node.config;

import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * A member's YAML file. Values are taken as they are written, so a password of 007 stays that. The parser's messages quote
 * the file, secrets included, so only their place is passed on, and never the exception.
 */
final class ConfigFile {
    private static final String KAFKA = "kafka";
    private static final String BROKERS = "brokers";
    private static final String PROPERTIES = "properties";
    private static final String BOOTSTRAP = "bootstrap.servers";

    private final Path file;
    private final Map<String, Node> top;

    ConfigFile(Path file) {
        this.file = file;
        List<String> keys =
                Stream.concat(NodeConfig.KEYS.stream(), Stream.of(KAFKA)).toList();
        top = parse().map(root -> mapping(root, keys)).orElse(Map.of());
    }

    Map<String, ConfigValue> settings() {
        Map<String, ConfigValue> settings = new HashMap<>();
        top.forEach((key, node) -> {
            if (!key.equals(KAFKA)) {
                settings.put(
                        key,
                        new ConfigValue(
                                place(node.getStartMark()) + key,
                                key.equals("members") || key.equals("http-hosts") ? list(node) : scalar(node)));
            }
        });
        return settings;
    }

    Map<String, Map<String, String>> kafka() {
        Map<String, Map<String, String>> connections = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        section(top, KAFKA).forEach((name, node) -> {
            if (!name.matches("[\\w.-]+")) {
                throw wrong(node, "the name of a connection has only letters, digits, _ . and -");
            }
            Map<String, Node> parts = mapping(node, List.of(BROKERS, PROPERTIES));
            Map<String, String> properties = new HashMap<>();
            section(parts, PROPERTIES).forEach((key, value) -> properties.put(key, scalar(value)));
            Optional.ofNullable(parts.get(BROKERS)).ifPresent(brokers -> properties.put(BOOTSTRAP, list(brokers)));
            if (properties.getOrDefault(BOOTSTRAP, "").isBlank()) {
                throw wrong(node, "the connection needs \"brokers\"");
            }
            connections.put(name, Map.copyOf(properties));
        });
        return connections;
    }

    @SuppressWarnings("UnusedException")
    private Optional<Node> parse() {
        try {
            return new Compose(LoadSettings.builder().build()).composeString(Files.readString(file));
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw new UsageException(
                    place(e instanceof MarkedYamlEngineException marked ? marked.getProblemMark() : Optional.empty())
                            + "this is not valid YAML. Check the indentation, and put values with special characters in single quotes");
        } catch (IOException e) {
            String why = e instanceof NoSuchFileException
                    ? "no such file"
                    : e instanceof CharacterCodingException ? "it is not UTF-8" : "it cannot be read";
            throw new InputException(file + ": " + why, e);
        }
    }

    private Map<String, Node> section(Map<String, Node> parent, String key) {
        Node node = parent.get(key);
        return node == null ? Map.of() : mapping(node, List.of());
    }

    /** With no {@code allowed} keys, any is. */
    private Map<String, Node> mapping(Node node, List<String> allowed) {
        if (node instanceof ScalarNode scalar && scalar.getValue().isEmpty()) {
            return Map.of();
        }
        if (!(node instanceof MappingNode mapping)) {
            throw wrong(node, "lines of \"key: value\" are expected here");
        }
        Map<String, Node> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            String key = scalar(entry.getKeyNode());
            if (!allowed.isEmpty() && !allowed.contains(key)) {
                throw wrong(
                        entry.getKeyNode(),
                        "unknown key" + (key.matches("[A-Za-z_.-]{1,30}") ? " \"" + key + "\"" : "")
                                + ". The keys here are " + String.join(", ", allowed));
            }
            if (entries.put(key, entry.getValueNode()) != null) {
                throw wrong(entry.getKeyNode(), "this key is given twice");
            }
        }
        return entries;
    }

    private String list(Node node) {
        return node instanceof SequenceNode items
                ? items.getValue().stream().map(this::scalar).collect(Collectors.joining(","))
                : scalar(node);
    }

    private String scalar(Node node) {
        if (!(node instanceof ScalarNode scalar)) {
            throw wrong(node, "a single value is expected here");
        }
        return scalar.getValue();
    }

    private UsageException wrong(Node node, String complaint) {
        return new UsageException(place(node.getStartMark()) + complaint);
    }

    private String place(Optional<Mark> mark) {
        return file
                + mark.map(at -> ", line " + (at.getLine() + 1) + ", column " + (at.getColumn() + 1))
                        .orElse("") + ": ";
    }
}
