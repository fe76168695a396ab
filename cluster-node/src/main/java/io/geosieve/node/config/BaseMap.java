package io.geosieve.node.config;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The tiles that the console draws beneath the regions. The browser fetches them, not the member.
 *
 * @param url with {@code {z}}, {@code {x}} and {@code {y}}
 * @param origin the one other place from which the console may load images
 * @param credit plain text
 */
public record BaseMap(String url, String origin, String credit) {
    private static final Pattern URL =
            Pattern.compile("(https?://(?:[A-Za-z0-9.-]+)(?::\\d{1,5})?)/(?:[^\\s{}]|\\{(?:[zxyr]|-y)})+");

    static BaseMap of(ConfigValue url, String credit) {
        String text = url.text();
        Matcher parts = URL.matcher(text);
        if (!parts.matches() || !text.contains("{z}") || !text.contains("{x}") || !text.contains("y}")) {
            throw url.wrong(
                    "must be the address of tiles on one host, such as https://tiles.example.org/{z}/{x}/{y}.png");
        }
        return new BaseMap(text, parts.group(1), credit);
    }
}
