"""The BSDFs that scene.xml needs and Mitsuba 3 lacks. Import this after mi.set_variant, and before mi.load_file."""

import drjit as dr
import mitsuba as mi

FRONT = mi.BSDFFlags.FrontSide
BOTH = mi.BSDFFlags.FrontSide | mi.BSDFFlags.BackSide


class Sampled(mi.BSDF):
    """Defined by its sampling alone. It has no density, so Mitsuba must treat it as it does a mirror."""

    def __init__(self, props, components):
        super().__init__(props)
        self.m_components = components
        self.m_flags = components[0] | components[-1]

    def eval(self, ctx, si, wo, active):
        return mi.Color3f(0)

    def pdf(self, ctx, si, wo, active):
        return mi.Float(0)

    def eval_pdf(self, ctx, si, wo, active):
        return mi.Color3f(0), mi.Float(0)

    def drawn(self, direction, reflects):
        sample = mi.BSDFSample3f()
        sample.wo, sample.pdf, sample.eta = direction, mi.Float(1), mi.Float(1)
        kinds = [mi.UInt32(+kind) for kind in (mi.BSDFFlags.DeltaReflection, mi.BSDFFlags.DeltaTransmission)]
        sample.sampled_type = dr.select(reflects, *kinds)
        sample.sampled_component = dr.select(reflects, mi.UInt32(0), mi.UInt32(1))
        return sample


class FuzzyMetal(Sampled):
    """The metal of Ray Tracing in One Weekend: the mirror direction plus `fuzz` times a random unit vector."""

    def __init__(self, props):
        super().__init__(props, [mi.BSDFFlags.DeltaReflection | FRONT])
        self.color, self.fuzz = props.get_texture("color"), props["fuzz"]

    def sample(self, ctx, si, sample1, sample2, active):
        direction = mi.reflect(si.wi) + self.fuzz * mi.warp.square_to_uniform_sphere(sample2)
        leaves = active & (si.wi.z > 0) & (direction.z > 0)
        weight = dr.select(leaves, self.color.eval(si, active), mi.Color3f(0))
        return self.drawn(dr.normalize(direction), mi.Bool(True)), weight


class Glass(Sampled):
    """The glass of the same book: Schlick's reflectance at the cosine on the incoming side, and a weight of 1."""

    def __init__(self, props):
        super().__init__(props, [mi.BSDFFlags.DeltaReflection | BOTH, mi.BSDFFlags.DeltaTransmission | BOTH])
        self.ior = props["ior"]

    def sample(self, ctx, si, sample1, sample2, active):
        cosine, head_on = dr.abs(si.wi.z), ((1 - self.ior) / (1 + self.ior)) ** 2
        ratio = dr.select(si.wi.z >= 0, mi.Float(1 / self.ior), mi.Float(self.ior))
        far_squared = 1 - ratio * ratio * (1 - cosine * cosine)
        reflects = (far_squared <= 0) | (sample1 < head_on + (1 - head_on) * (1 - cosine) ** 5)
        refracted = mi.refract(si.wi, -dr.mulsign(dr.safe_sqrt(far_squared), si.wi.z), ratio)
        return self.drawn(dr.select(reflects, mi.reflect(si.wi), refracted), reflects), mi.Color3f(1)


class Opaque(mi.BSDF):
    """Absorbs the light that a vertex normal would make the nested BSDF send through the true surface."""

    def __init__(self, props):
        super().__init__(props)
        self.nested = props["nested"]
        self.m_components = [self.nested.flags(index) for index in range(self.nested.component_count())]
        self.m_flags = self.nested.flags()

    def kept(self, value, si, wo):
        stays = dr.dot(si.to_world(si.wi), si.n) * dr.dot(si.to_world(wo), si.n) > 0
        return dr.select(stays, value, mi.Color3f(0))

    def sample(self, ctx, si, sample1, sample2, active):
        sample, weight = self.nested.sample(ctx, si, sample1, sample2, active)
        return sample, self.kept(weight, si, sample.wo)

    def eval(self, ctx, si, wo, active):
        return self.kept(self.nested.eval(ctx, si, wo, active), si, wo)

    def pdf(self, ctx, si, wo, active):
        return self.nested.pdf(ctx, si, wo, active)

    def eval_pdf(self, ctx, si, wo, active):
        value, pdf = self.nested.eval_pdf(ctx, si, wo, active)
        return self.kept(value, si, wo), pdf


mi.register_bsdf("etalon_fuzzy_metal", FuzzyMetal)
mi.register_bsdf("etalon_glass", Glass)
mi.register_bsdf("etalon_opaque", Opaque)
