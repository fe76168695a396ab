package io.geosieve.track;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.geosieve.geo.Borders;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Nodes in the datAcron ontology, as N-Triples or Turtle. An IRI depends only on entity, time and region, so a node that is
 * written twice adds nothing to a graph. For one thread.
 */
public final class RdfText {
    private static final Map<String, String> PREFIXES = new TreeMap<>(Map.of(
            "dat", "http://www.datacron-project.eu/datAcron#",
            "dul", "http://www.ontologydesignpatterns.org/ont/dul/DUL.owl#",
            "geo", "http://www.opengis.net/ont/geosparql#",
            "gs", "urn:geosieve:term:",
            "rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
            "rdfs", "http://www.w3.org/2000/01/rdf-schema#",
            "xsd", "http://www.w3.org/2001/XMLSchema#"));
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final String base;
    private final boolean turtle;
    private final String header;
    private final Map<String, String> terms = new HashMap<>();
    private final Map<String, String> classes = new HashMap<>();

    /** The IRIs of the regions that the document has named. */
    private final Map<String, String> regions = new HashMap<>();

    private final StringBuilder text = new StringBuilder();
    private @Nullable String entity;
    private String id = "";
    private String subject = "";
    private boolean opens;

    public RdfText(Rdf rdf) {
        base = "<" + rdf.base();
        turtle = rdf.syntax() == Rdf.Syntax.TURTLE;
        header = !turtle
                ? ""
                : PREFIXES.entrySet().stream()
                        .map(prefix -> "@prefix " + prefix.getKey() + ": <" + prefix.getValue() + "> .\n")
                        .collect(Collectors.joining());
    }

    /** What a document begins with. */
    public String header() {
        return header;
    }

    /** A document of its own: one node with all of its events and links. */
    public String message(TrackNode node, Borders borders) {
        entity = null;
        regions.clear();
        return header + next(node, borders);
    }

    /** The next part of a document, which names each object and region once. */
    public String next(TrackNode node, Borders borders) {
        text.setLength(0);
        Fix fix = node.fix();
        if (!node.entity().equals(entity)) {
            entity = node.entity();
            id = encoded(node.entity());
            about(base + "object/" + id + ">").say("rdfs:label", quoted(node.entity()));
        }
        fix.whereabouts.inside().forEach(this::region);
        fix.whereabouts.near().forEach(this::region);
        node.links().forEach(link -> region(link.region()));
        String stem = base + "node/" + id + "/" + fix.time + (fix.twin == 0 ? "" : "-" + fix.twin);
        String self = stem + ">";
        describe(fix, stem, self, borders);
        for (Label label : Label.of(node.labels())) {
            about(stem + "/" + label.word() + ">")
                    .say("rdf:type", type(label.word()))
                    .say("dat:occurs", self);
        }
        for (Link link : node.links()) {
            String cause = link.cause().word();
            about(stem + "/" + link.event().word() + "/" + cause + "/" + encoded(link.region()) + ">")
                    .say("rdf:type", type(link.event().word()))
                    .say("dat:occurs", self)
                    .say("gs:region", region(link.region()))
                    .say("gs:cause", '"' + cause + '"');
        }
        return text.append(" .\n").toString();
    }

    private void describe(Fix fix, String stem, String self, Borders borders) {
        String geometry = stem + "/geometry>";
        String time = stem + "/time>";
        about(self).say("rdf:type", term("dat:Node")).say("dat:ofMovingObject", base + "object/" + id + ">");
        number("dat:hasSpeed", fix.speed());
        number("dat:hasHeading", fix.heading());
        number("dat:hasAltitude", fix.altitude);
        say("dat:hasGeometry", geometry).say("dat:hasTemporalFeature", time);
        fix.whereabouts
                .inside()
                .forEach(region -> say(
                        borders.isOnBorder(region, fix.lon, fix.lat) ? "geo:sfTouches" : "geo:sfWithin",
                        region(region)));
        fix.whereabouts.near().forEach(region -> say("dul:nearTo", region(region)));
        about(geometry)
                .literal("dat:hasWKT", "POINT (" + digits(fix.lon) + " " + digits(fix.lat) + ")", "geo:wktLiteral");
        about(time).literal("dat:TimeStart", Instant.ofEpochMilli(fix.time).toString(), "xsd:dateTime");
    }

    private String region(String name) {
        String iri = regions.get(name);
        if (iri == null) {
            iri = base + "region/" + encoded(name) + ">";
            regions.put(name, iri);
            about(iri).say("rdfs:label", quoted(name));
        }
        return iri;
    }

    private RdfText about(String iri) {
        subject = iri;
        opens = true;
        return this;
    }

    /** Leaves the statement open, since only the next one tells how Turtle ends it. */
    private RdfText say(String predicate, String object) {
        if (turtle && !opens) {
            text.append(" ;\n   ");
        } else {
            text.append(text.length() == 0 ? "" : " .\n").append(subject);
        }
        opens = false;
        text.append(' ').append(term(predicate)).append(' ').append(object);
        return this;
    }

    private void number(String predicate, double value) {
        if (!Double.isNaN(value)) {
            literal(predicate, digits(value), "xsd:double");
        }
    }

    private void literal(String predicate, String plain, String type) {
        say(predicate, "\"");
        text.append(plain).append("\"^^").append(term(type));
    }

    private String term(String prefixed) {
        return turtle
                ? prefixed
                : terms.computeIfAbsent(
                        prefixed,
                        name -> "<" + PREFIXES.get(name.substring(0, name.indexOf(':')))
                                + name.substring(name.indexOf(':') + 1) + ">");
    }

    /** The class of stop_start is StopStart. */
    private String type(String word) {
        return classes.computeIfAbsent(
                word,
                name -> term(Stream.of(name.split("_"))
                        .map(part -> Character.toUpperCase(part.charAt(0)) + part.substring(1))
                        .collect(Collectors.joining("", "gs:", ""))));
    }

    private static String digits(double value) {
        return NumberOutput.toString(value, true);
    }

    /** Dots are encoded too, since a parser may remove "." and ".." from a path. */
    private static String encoded(String name) {
        StringBuilder out = new StringBuilder();
        for (byte unit : name.getBytes(StandardCharsets.UTF_8)) {
            if (unit > 0 && (Character.isLetterOrDigit(unit) || unit == '-' || unit == '_')) {
                out.append((char) unit);
            } else {
                out.append('%').append(HEX.toHexDigits(unit));
            }
        }
        return out.toString();
    }

    private static String quoted(String name) {
        StringBuilder out = new StringBuilder("\"");
        for (int i = 0; i < name.length(); i++) {
            char letter = name.charAt(i);
            if (letter == '"' || letter == '\\') {
                out.append('\\').append(letter);
            } else if (Character.isISOControl(letter) || letter == '\u2028' || letter == '\u2029') {
                out.append("\\u").append(HEX.toHexDigits(letter));
            } else {
                out.append(letter);
            }
        }
        return out.append('"').toString();
    }
}
