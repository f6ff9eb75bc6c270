// OGRE's particles and skeletons, without a window or a render system.
#include "assets.hpp"
#include "particles.hpp"

#include <Ogre.h>
#include <OgreDefaultHardwareBufferManager.h>

namespace bench {
namespace {

/// Never torn down, since OGRE's shutdown expects a root that was initialised.
Ogre::SceneManager& scene() {
    static Ogre::SceneManager* const manager = [] {
        (new Ogre::LogManager)->createLog("", true, false, true);
        auto* root = new Ogre::Root{"", "", ""};
        root->loadPlugin(OGRE_PLUGINS "/Plugin_ParticleFX");
        new Ogre::DefaultHardwareBufferManager;
        new Ogre::ControllerManager;
        Ogre::MaterialManager::getSingleton().initialise();
        Ogre::ParticleSystemManager::getSingleton()._initialise();
        Ogre::MaterialManager::getSingleton().getByName("BaseWhite")->removeAllTechniques();
        return root->createSceneManager();
    }();
    return *manager;
}

Ogre::Vector3 vector3(const glm::vec3& v) { return {v.x, v.y, v.z}; }
Ogre::Quaternion quaternion(const glm::quat& q) { return {q.w, q.x, q.y, q.z}; }

Work ogre_particles() {
    Ogre::ParticleSystem* system = scene().createParticleSystem(100'000);
    scene().getRootSceneNode()->createChildSceneNode()->attachObject(system);
    system->setBoundsAutoUpdated(false);
    Ogre::ParticleEmitter* emitter = system->addEmitter("Point");
    emitter->setDirection(Ogre::Vector3::UNIT_Y);
    emitter->setPosition({0, 0.001f, 0});
    emitter->setAngle(Ogre::Radian{0.5f});
    emitter->setParticleVelocity(8, 12);
    emitter->setTimeToLive(4);
    emitter->setEmissionRate(25'000);
    system->addAffector("LinearForce")->setParameter("force_vector", "0 -9.8 0");
    system->addAffector("DeflectorPlane")->setParameter("bounce", "0.75");
    for (int i = 0; i < 1210; ++i) system->_update(frame);

    // Its random numbers are its own, so the two can agree only in number and mean height.
    const auto ours = in_steady_state(gravity_and_floor());
    const auto count = static_cast<double>(system->getNumParticles());
    double heights[2] = {};
    for (const sb::Particle& p : *ours) heights[0] += p.position.y;
    for (const Ogre::Particle* p : system->_getActiveParticles()) heights[1] += p->mPosition.y;
    require_agreement("OGRE's particle count", std::abs(count / static_cast<double>(ours->size()) - 1), 0.01);
    require_agreement("OGRE's mean height", std::abs(heights[1] / heights[0] - 1), 0.08);
    return {[system] { system->_update(frame); }, count};
}

/// OGRE's keys are relative to the bind pose, and hold all three channels.
void add_animation(Ogre::Skeleton& skeleton, const sb::Clip& clip) {
    Ogre::Animation* animation = skeleton.createAnimation(clip.name(), clip.duration());
    sb::Pose pose{clip.rig()};
    for (unsigned short joint = 0; joint < skeleton.getNumBones(); ++joint) {
        std::vector<float> times{0};
        for (const sb::Channel channel : {sb::Channel::translation, sb::Channel::rotation, sb::Channel::scale})
            if (const auto track = clip.track(joint, channel); track && track->times.size() > times.size())
                times = track->times;
        Ogre::NodeAnimationTrack* track = animation->createNodeTrack(joint, skeleton.getBone(joint));
        const sb::Transform& rest = clip.rig().rest(joint);
        for (const float time : times) {
            sb::sample(clip, time, pose);
            Ogre::TransformKeyFrame* key = track->createNodeKeyFrame(time);
            key->setTranslate(vector3(pose.local(joint).translation - rest.translation));
            key->setRotation(quaternion(glm::conjugate(rest.rotation) * pose.local(joint).rotation));
            key->setScale(vector3(pose.local(joint).scale / rest.scale));
        }
    }
    animation->optimise();
}

struct OgreCharacter {
    std::unique_ptr<Ogre::SkeletonInstance> skeleton;
    std::unique_ptr<Ogre::AnimationStateSet> states = std::make_unique<Ogre::AnimationStateSet>();

    void update(float dt) const {
        for (Ogre::AnimationState* state : states->getEnabledAnimationStates()) state->addTime(dt);
        skeleton->setAnimationState(*states);
        skeleton->_updateTransforms();
        for (const Ogre::Bone* bone : skeleton->getBones()) bone->_getFullTransform();
    }
};

Work ogre_skeletons() {
    scene();
    const sb::Rig& rig = character().model.rig;
    const Ogre::SkeletonPtr shared = Ogre::SkeletonManager::getSingleton().create("rig", "General", true);
    for (std::size_t joint = 0; joint < rig.size(); ++joint) {
        Ogre::Bone* bone = shared->createBone(std::to_string(joint), static_cast<unsigned short>(joint));
        bone->setPosition(vector3(rig.rest(joint).translation));
        bone->setOrientation(quaternion(rig.rest(joint).rotation));
        bone->setScale(vector3(rig.rest(joint).scale));
        if (rig.parent(joint) != sb::no_joint)
            shared->getBone(static_cast<unsigned short>(rig.parent(joint)))->addChild(bone);
    }
    shared->setBindingPose();
    for (const sb::Clip& clip : character().clips) add_animation(*shared, clip);

    auto* all = new std::vector<OgreCharacter>(1000);
    for (std::size_t i = 0; i < all->size(); ++i) {
        OgreCharacter& it = (*all)[i];
        it.skeleton = std::make_unique<Ogre::SkeletonInstance>(shared);
        it.skeleton->load();
        it.skeleton->_initAnimationState(it.states.get());
        for (std::size_t c = 0; c < 2; ++c) {
            Ogre::AnimationState* state = it.states->getAnimationState(character().clips[c].name());
            state->setEnabled(true);
            state->setTimePosition(member(i).times[c]);
            state->setWeight(c == 0 ? 1 - member(i).mix : member(i).mix);
        }
    }
    const auto step = [all] {
        for (const OgreCharacter& it : *all) it.update(frame);
    };
    // It multiplies weighted rotations where we average them, so blended poses agree only roughly.
    require_same_crowd("OGRE", 0.2, step, [&](std::size_t i, std::size_t joint) {
        const Ogre::Vector3 at =
            (*all)[i].skeleton->getBone(static_cast<unsigned short>(joint))->_getFullTransform().getTrans();
        return glm::vec3{at.x, at.y, at.z};
    });
    return {step, 1000};
}

const Registration registration{[] {
    add("OGRE ParticleFX", ogre_particles);
    add("OGRE skeletons", ogre_skeletons);
}};

} // namespace
} // namespace bench
