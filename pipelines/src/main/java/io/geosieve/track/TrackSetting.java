package io.geosieve.track;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** What can be set about following tracks. Each is a flag of {@code tracks}, and an option of SYNOPSIS and EVENTS. */
public enum TrackSetting {
    PROFILE(Use.ANY, "NAME", "vessel, aircraft or road: the thresholds. A synopsis needs one."),
    MAX_ERROR(Use.SYNOPSIS, "LENGTH", "No accepted fix is further than this from the synopsis, such as 50m."),
    DWELL(Use.REGIONS, "DURATION", "Report a visit that has lasted this long, such as 5m."),
    NEAR(Use.REGIONS, "LENGTH", "Report coming this close to a region, point or line, such as 500m."),
    DEBOUNCE(Use.REGIONS, "DURATION", "Ignore visits and absences shorter than this, such as 10s."),
    KEEP_NOISE(Use.ANY, "", "Drop no duplicate and no impossible jump."),
    ALTITUDE_UNIT(Use.ANY, "UNIT", "ft or m. Default: ft for aircraft, else m."),
    EXPIRE(Use.ANY, "DURATION", "Forget an entity that has been silent this long. Default: 6h."),
    BUFFER(Use.SYNOPSIS, "N", "Fixes whose mean speed and heading a new one is held against.", "5", "10", "5"),
    GAP(Use.PROFILE, "DURATION", "A longer silence is a gap.", "30m", "2m", "5m"),
    TURN_ANGLE(Use.SYNOPSIS, "DEGREES", "A larger change of heading is a turn.", "4", "5", "30"),
    SPEED_RATIO(Use.SYNOPSIS, "SHARE", "A larger change of speed is labelled.", "0.25", "0.25", "0.5"),
    STOP_SPEED(Use.SYNOPSIS, "SPEED", "Below it, a stop starts.", "0.5kn", "1kn", "2km/h"),
    SLOW_SPEED(Use.SYNOPSIS, "SPEED", "Below it, motion is slow.", "5kn", "5kn", "10km/h"),
    STOP_RADIUS(Use.SYNOPSIS, "LENGTH", "A stop ends this far from its start.", "50m", "5m", "30m"),
    CLIMB_RATE(Use.SYNOPSIS, "SPEED", "A faster change of altitude is a climb or descent.", "", "5ft/s", ""),
    GROUND_LEVEL(Use.SYNOPSIS, "LENGTH", "The altitude of take-off and landing.", "", "200ft", ""),
    MAX_SPEED(Use.NOISE, "SPEED", "A fix that implies more is noise.", "50kn", "1000kn", "200km/h"),
    MAX_ACCELERATION(Use.NOISE, "RATE", "A fix that implies more is noise.", "5m/s2", "150m/s2", "15m/s2"),
    MAX_CLIMB_RATE(Use.NOISE, "SPEED", "A fix that implies more is noise.", "", "200ft/s", ""),
    STALE_SPEED(Use.NOISE, "SPEED", "Above it, a fix that repeats the last position is noise.", "", "60kn", ""),
    RECOVERY(Use.NOISE, "N", "So many noisy fixes in a row that agree with each other are believed.", "5", "5", "5");

    static final List<String> PROFILES = List.of("vessel", "aircraft", "road");

    /** What a setting needs to have any effect. */
    enum Use {
        ANY,
        SYNOPSIS,
        REGIONS,
        PROFILE,
        NOISE
    }

    private final Use use;
    private final String label;
    private final String description;
    private final String presets;

    TrackSetting(Use use, String label, String description, String... byProfile) {
        this.use = use;
        this.label = label;
        this.description = description;
        this.presets = String.join(",", byProfile);
    }

    public String option() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String flag() {
        return "--" + option().replace('_', '-');
    }

    /** What kind of value it takes; empty for a switch. */
    public String label() {
        return label;
    }

    public String description() {
        return presets.isEmpty()
                ? description
                : description + " By profile: "
                        + PROFILES.stream()
                                .map(profile -> preset(profile).orElse("none"))
                                .collect(Collectors.joining(", "))
                        + ".";
    }

    Use use() {
        return use;
    }

    Optional<String> preset(String profile) {
        return presets.isEmpty() || profile.isEmpty()
                ? Optional.empty()
                : Optional.of(presets.split(",", -1)[PROFILES.indexOf(profile)]).filter(text -> !text.isEmpty());
    }
}
