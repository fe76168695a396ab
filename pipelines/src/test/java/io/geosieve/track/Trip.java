package io.geosieve.track;

import io.geosieve.geo.Layer;
import io.geosieve.model.Feature;
import io.geosieve.state.Accounts;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBWriter;
import org.locationtech.jts.io.WKTReader;

/** A constructed track. It starts at second 0 and a hair east of (0, 0), which itself is no position, and results are told by the second of their fix. */
final class Trip {
    record Step(String entity, long time, double lon, double lat, double altitude) {}

    /** Settings for a trip that leaps from place to place. */
    static final String LEAPS = "max_speed=1000000m/s ";

    final List<Step> steps = new ArrayList<>();
    TrackCounts counts = new TrackCounts();
    SynopsisError fidelity = new SynopsisError();
    private Step at = new Step("a", 0, 0, 0, Double.NaN);

    static Trip start() {
        return new Trip().at(0, 0, 0);
    }

    /** Takes words such as {@code profile=vessel max_error=50m}. */
    static TrackRules rules(String words, boolean synopsis, boolean regions) {
        Map<TrackSetting, String> given = new EnumMap<>(TrackSetting.class);
        Stream.of(words.split(" "))
                .filter(word -> !word.isEmpty())
                .map(word -> word.split("="))
                .forEach(pair -> given.put(TrackSetting.valueOf(pair[0].toUpperCase(Locale.ROOT)), pair[1]));
        return TrackRules.of(given, synopsis, regions);
    }

    static Feature feature(String id, String wkt) {
        return feature(id, wkt, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    static Feature feature(String id, String wkt, double floor, double ceiling) {
        try {
            return new Feature(id, new WKBWriter().write(new WKTReader().read(wkt)), "{}", floor, ceiling);
        } catch (ParseException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** From one degree south to one north, between two longitudes. */
    static String strip(double west, double east) {
        return "POLYGON ((W -1, X -1, X 1, W 1, W -1))".replace("W", "" + west).replace("X", "" + east);
    }

    static TrackLayer atlas(TrackRules rules, String version, Feature... features) {
        return features.length == 0
                ? TrackLayer.EMPTY
                : new TrackLayer(Layer.of(List.of(features)), version, false, rules.near());
    }

    static Fixes fixes(List<Step> steps) {
        return new Fixes(
                steps.stream().map(Step::entity).toArray(String[]::new),
                steps.stream().mapToLong(Step::time).toArray(),
                steps.stream().mapToDouble(Step::lon).toArray(),
                steps.stream().mapToDouble(Step::lat).toArray(),
                steps.stream().mapToDouble(Step::altitude).toArray(),
                new byte[0],
                new int[steps.size()]);
    }

    /** As in {@code 10 turn} or {@code 20 enter port crossed}. */
    static List<String> told(List<TrackNode> nodes) {
        return nodes.stream()
                .flatMap(node -> Stream.concat(
                                Label.of(node.labels()).stream().map(Label::word),
                                node.links().stream()
                                        .map(link -> link.event().word() + " " + link.region() + " "
                                                + link.cause().word()))
                        .map(what -> node.fix().time() / 1000 + " " + what))
                .toList();
    }

    Trip of(String entity) {
        at = new Step(entity, at.time(), at.lon(), at.lat(), at.altitude());
        return this;
    }

    Trip at(long second, double lon, double lat) {
        return at(second, lon, lat, at.altitude());
    }

    Trip at(long second, double lon, double lat, double altitude) {
        at = new Step(at.entity(), 1000 * second, offOrigin(lon, lat), lat, altitude);
        steps.add(at);
        return this;
    }

    /** A fix from which the trip does not go on. */
    Trip stray(long second, double lon, double lat) {
        steps.add(new Step(at.entity(), 1000 * second, offOrigin(lon, lat), lat, at.altitude()));
        return this;
    }

    /** So many fixes at exactly (0, 0), ten seconds apart. The trip goes on from where it was. */
    Trip blind(int fixes) {
        for (int fix = 0; fix < fixes; fix++) {
            at = new Step(at.entity(), at.time() + 10_000, at.lon(), at.lat(), at.altitude());
            steps.add(new Step(at.entity(), at.time(), 0, 0, at.altitude()));
        }
        return this;
    }

    private static double offOrigin(double lon, double lat) {
        return lon == 0 && lat == 0 ? Double.MIN_NORMAL : lon;
    }

    /** So many legs of ten seconds, at metres a second. */
    Trip go(int legs, double speed, double heading) {
        return fly(legs, speed, heading, 0);
    }

    Trip fly(int legs, double speed, double heading, double climbPerSecond) {
        double degrees = 10 * speed / Sphere.METRES_PER_DEGREE;
        for (int leg = 0; leg < legs; leg++) {
            at(
                    at.time() / 1000 + 10,
                    Sphere.wrap(at.lon() + degrees * Math.sin(Math.toRadians(heading)) / Sphere.cos(at.lat())),
                    at.lat() + degrees * Math.cos(Math.toRadians(heading)),
                    at.altitude() + 10 * climbPerSecond);
        }
        return this;
    }

    Trip rest(long seconds) {
        return at(at.time() / 1000 + seconds, at.lon(), at.lat());
    }

    List<TrackNode> nodes(TrackRules rules, Feature... features) {
        List<TrackNode> nodes = new ArrayList<>();
        try (FileTracks tracks = new FileTracks(
                rules, atlas(rules, "", features), Accounts.roomy().reserve("fixes", ""))) {
            tracks.add(fixes(steps));
            Stream.generate(tracks::next).takeWhile(Objects::nonNull).forEach(nodes::addAll);
            counts = tracks.counts();
            fidelity = tracks.fidelity();
        }
        return nodes;
    }

    List<String> labels(String settings) {
        return told(nodes(rules(settings, true, false)));
    }

    List<String> events(String settings, Feature... features) {
        return told(nodes(rules(settings, false, true), features));
    }
}
