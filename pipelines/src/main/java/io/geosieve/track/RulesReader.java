package io.geosieve.track;

import io.geosieve.error.UsageException;
import io.geosieve.geo.Proximity;
import io.geosieve.options.Quantities;
import io.geosieve.options.Units;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Makes {@link TrackRules} of a profile and the settings that a user gave. */
final class RulesReader {
    private static final double NONE = Double.POSITIVE_INFINITY;
    private static final long EXPIRE = Duration.ofHours(6).toMillis();
    private static final int MOST_FIXES = 100;
    private static final int RECOVERY = 5;

    /** Twice the speed of a supersonic airliner, since times that are rounded can make a leg seem twice as fast. */
    private static final double ANY_VEHICLE_SPEED = 1200;

    /** Metres. Fixes that are stamped on arrival may be milliseconds apart, though they were taken seconds apart. */
    private static final double ANY_VEHICLE_LEEWAY = 5000;

    private final Map<TrackSetting, String> given;
    private final boolean synopsis;
    private final boolean regions;
    private final String profile;
    private final boolean keepsNoise;

    RulesReader(Map<TrackSetting, String> given, boolean synopsis, boolean regions) {
        this.given = given;
        this.synopsis = synopsis;
        this.regions = regions;
        profile = choice(TrackSetting.PROFILE, "", TrackSetting.PROFILES);
        keepsNoise = choice(TrackSetting.KEEP_NOISE, "false", List.of("true", "false"))
                .equals("true");
    }

    TrackRules read() {
        if (synopsis && profile.isEmpty()) {
            throw new UsageException("a synopsis needs --profile: vessel, aircraft or road");
        }
        given.keySet().stream().sorted().forEach(this::checkUse);
        String unit = choice(TrackSetting.ALTITUDE_UNIT, profile.equals("aircraft") ? "ft" : "m", List.of("ft", "m"));
        long gap = millis(TrackSetting.GAP, TrackRules.NEVER);
        long debounce = (long) number(
                TrackSetting.DEBOUNCE,
                text -> (double) Quantities.duration(text).toMillis(),
                0);
        long longest = Math.max(gap == TrackRules.NEVER ? 0 : gap, debounce);
        long expire = millis(TrackSetting.EXPIRE, Math.max(EXPIRE, longest));
        if (expire < longest) {
            throw new UsageException("--expire must be at least " + Quantities.spell(Duration.ofMillis(longest))
                    + ", which is " + (longest == debounce ? "--debounce" : "--gap"));
        }
        double near = positive(TrackSetting.NEAR, Units::length, 0);
        if (near > Proximity.MOST_METRES) {
            throw new UsageException("--near must be at most 1000km");
        }
        TrackRules.Noise noise = new TrackRules.Noise(
                keepsNoise,
                positive(TrackSetting.MAX_SPEED, Units::speed, ANY_VEHICLE_SPEED),
                profile.isEmpty() && !given.containsKey(TrackSetting.MAX_SPEED) ? ANY_VEHICLE_LEEWAY : 0,
                positive(TrackSetting.MAX_ACCELERATION, Units::acceleration, NONE),
                positive(TrackSetting.MAX_CLIMB_RATE, Units::speed, NONE),
                positive(TrackSetting.STALE_SPEED, Units::speed, NONE),
                fixes(TrackSetting.RECOVERY));
        return new TrackRules(
                profile,
                unit.equals("ft") ? Units.FOOT : 1,
                gap,
                expire,
                noise,
                synopsis ? synopsis() : null,
                regions ? new TrackRules.Links(millis(TrackSetting.DWELL, TrackRules.NEVER), near, debounce) : null);
    }

    private TrackRules.Synopsis synopsis() {
        TrackRules.Synopsis rules = new TrackRules.Synopsis(
                positive(TrackSetting.MAX_ERROR, Units::length, NONE),
                fixes(TrackSetting.BUFFER),
                positive(TrackSetting.TURN_ANGLE, Units::degrees, NONE),
                positive(TrackSetting.SPEED_RATIO, Quantities::share, NONE),
                positive(TrackSetting.STOP_SPEED, Units::speed, 0),
                positive(TrackSetting.SLOW_SPEED, Units::speed, 0),
                positive(TrackSetting.STOP_RADIUS, Units::length, 0),
                positive(TrackSetting.CLIMB_RATE, Units::speed, NONE),
                number(TrackSetting.GROUND_LEVEL, Units::length, NONE));
        if (rules.stopSpeed() > rules.slowSpeed()) {
            throw new UsageException("--stop-speed must not be above --slow-speed");
        }
        return rules;
    }

    private void checkUse(TrackSetting setting) {
        String lack = switch (setting.use()) {
            case ANY -> "";
            case SYNOPSIS -> synopsis ? "" : "shapes a synopsis, and has no effect on events";
            case REGIONS -> regions ? "" : "needs regions";
            case PROFILE -> profile.isEmpty() ? "needs --profile" : "";
            case NOISE -> keepsNoise ? "has no effect with --keep-noise" : "";
        };
        if (!lack.isEmpty()) {
            throw new UsageException(setting.flag() + " " + lack);
        }
    }

    private String choice(TrackSetting setting, String otherwise, List<String> choices) {
        String word = given.getOrDefault(setting, otherwise).strip().toLowerCase(Locale.ROOT);
        if (given.containsKey(setting) && !choices.contains(word)) {
            throw new UsageException(setting.flag() + " must be " + String.join(" or ", choices));
        }
        return word;
    }

    private int fixes(TrackSetting setting) {
        double count = number(setting, Units::count, RECOVERY);
        if (count < 2 || count > MOST_FIXES) {
            throw new UsageException(setting.flag() + " must be from 2 to " + MOST_FIXES);
        }
        return (int) count;
    }

    private long millis(TrackSetting setting, long otherwise) {
        double millis =
                positive(setting, text -> (double) Quantities.duration(text).toMillis(), 0);
        return millis == 0 ? otherwise : (long) millis;
    }

    private double positive(TrackSetting setting, ToDoubleFunction<String> reading, double otherwise) {
        double value = number(setting, reading, otherwise);
        if (given.containsKey(setting) && value <= 0) {
            throw new UsageException(setting.flag() + " must be above 0");
        }
        return value;
    }

    private double number(TrackSetting setting, ToDoubleFunction<String> reading, double otherwise) {
        try {
            return Optional.ofNullable(given.get(setting))
                    .or(() -> setting.preset(profile))
                    .map(reading::applyAsDouble)
                    .orElse(otherwise);
        } catch (UsageException e) {
            throw new UsageException(setting.flag() + ": " + e.getMessage());
        }
    }
}
