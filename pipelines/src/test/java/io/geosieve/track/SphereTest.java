package io.geosieve.track;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class SphereTest {
    @Test
    void cosineIsThatOfTheLibraryFromPoleToPole() {
        for (int hundredths = -9000; hundredths <= 9000; hundredths++) {
            double lat = hundredths / 100.0;
            assertThat(Sphere.cos(lat)).isNotNegative().isCloseTo(Math.cos(Math.toRadians(lat)), within(1e-15));
        }
    }
}
