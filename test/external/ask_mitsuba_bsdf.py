"""Reads a BSDF's properties and pairs of directions as JSON, and prints what Mitsuba answers for each."""

import json
import math
import sys

import mitsuba as mi

mi.set_variant('scalar_rgb')


def exact_beckmann_masking(w, alpha):
    a = abs(w[2]) / max(math.hypot(alpha[0] * w[0], alpha[1] * w[1]), 1e-30)
    return 2 / (1 + math.erf(a) + math.exp(-a * a) / (a * math.sqrt(math.pi)))


def masking_error(properties, w):
    """Mitsuba's rational fit to Beckmann's masking term, over the exact term."""
    if properties.get('distribution') != 'beckmann':
        return 1
    alpha = [properties.get(key, properties.get('alpha')) for key in ('alpha_u', 'alpha_v')]
    facets = mi.MicrofacetDistribution(mi.MicrofacetType.Beckmann, *alpha)
    return facets.smith_g1([w[0], w[1], abs(w[2])], [0, 0, 1]) / exact_beckmann_masking(w, alpha)


def answer(properties, bsdf, wo, wi):
    hit = mi.SurfaceInteraction3f()
    hit.wi = wo
    drawn = [bsdf.sample(mi.BSDFContext(), hit, lobe, [0.5, 0.5]) for lobe in (0, 0.999999)]
    return {
        'value': list(bsdf.eval(mi.BSDFContext(), hit, wi)),
        'maskingError': masking_error(properties, wo) * masking_error(properties, wi),
        'drawn': [{'wi': list(each.wo), 'weight': list(weight), 'chance': each.pdf} for each, weight in drawn],
    }


def answers(properties, pairs):
    colors = {key: {'type': 'rgb', 'value': value} for key, value in properties.items() if isinstance(value, list)}
    bsdf = mi.load_dict(properties | colors)
    return [answer(properties, bsdf, wo, wi) for wo, wi in pairs]


json.dump(answers(**json.load(sys.stdin, parse_int=float)), sys.stdout)
